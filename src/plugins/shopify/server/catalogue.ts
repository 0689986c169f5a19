// Reads products from the store.
import { toMessage } from '../../../contracts/message';
import { fold } from '../../../contracts/text';
import { ALT_MARKER } from '../contract/shopify';
import type { Admin } from './admin';
import { shopifyMessages } from './messages';
import { MORE_MEDIA, MORE_VARIANTS, ONE_PRODUCT, PRODUCTS, type Operation, type ProductNode } from './operations';

export interface ListedVariant {
  id: string;
  sku: string;
  title: string;
  options: { name: string; value: string }[];
  /** Its own image's id. */
  image?: string;
}

/** What Plinth keeps of a product. */
export interface Listing {
  id: number;
  title: string;
  handle: string;
  onSale: boolean;
  updatedAt: number;
  category: string;
  productType: string;
  tags: string[];
  /** The first marked image. It has no address while Shopify is processing it. */
  photo?: { id: string; url?: string };
  variants: ListedVariant[];
}

interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

const PAGE_SIZE = 50;
/** Caps a batch, which is planned and stored in one transaction: a single product may have 2,048 variants. */
const VARIANTS_AT_ONCE = 500;

export const productGid = (id: number): string => `gid://shopify/Product/${id}`;
const numberIn = (gid: string): string => gid.slice(gid.lastIndexOf('/') + 1);
const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, ' ').trim();

async function allOf<T>(
  admin: Admin,
  more: Operation<{ product: { page: Page<T> } | null }>,
  id: string,
  first: Page<T>,
): Promise<T[]> {
  const nodes = [...first.nodes];
  for (let page: Page<T> | undefined = first; page?.pageInfo.hasNextPage; nodes.push(...(page?.nodes ?? [])))
    page = (await admin.call(more, { id, after: page.pageInfo.endCursor })).product?.page;
  return nodes;
}

async function listingOf(admin: Admin, product: ProductNode): Promise<Listing> {
  const variants = await allOf(admin, MORE_VARIANTS, product.id, product.variants);
  const photo = (await allOf(admin, MORE_MEDIA, product.id, product.media)).find(
    ({ alt, mediaContentType }) => mediaContentType === 'IMAGE' && fold(alt ?? '').includes(ALT_MARKER),
  );
  return {
    id: Number(numberIn(product.id)),
    title: oneLine(product.title),
    handle: product.handle,
    onSale: !['DRAFT', 'ARCHIVED'].includes(product.status),
    updatedAt: Date.parse(product.updatedAt),
    category: product.category?.fullName ?? '',
    productType: product.productType,
    tags: product.tags,
    photo: photo && { id: photo.id, url: photo.image?.url },
    variants: variants.map(({ id, sku, title, selectedOptions, media }) => ({
      id: numberIn(id),
      sku: oneLine(sku ?? ''),
      title: oneLine(title),
      options: selectedOptions.map(({ name, value }) => ({ name, value: oneLine(value) })),
      image: media.nodes[0]?.id,
    })),
  };
}

export async function readProduct(admin: Admin, id: number): Promise<Listing | undefined> {
  const { product } = await admin.call(ONE_PRODUCT, { id: productGid(id) });
  return product ? listingOf(admin, product) : undefined;
}

/** The products whose ids are above `lastId`. Resuming by id avoids expired cursors and Shopify's limit of 25,000 per list. */
export async function* readPages(admin: Admin, lastId: number): AsyncGenerator<{ listings: Listing[]; last: boolean }> {
  const query = lastId ? `id:>${lastId}` : null;
  for (let first = PAGE_SIZE, after: string | null = null; ;) {
    let page: Page<ProductNode>;
    try {
      page = (await admin.call(PRODUCTS, { first, after, query })).products;
    } catch (error) {
      if (toMessage(error).code !== shopifyMessages.queryTooCostly().code || first === 1) throw error;
      first = Math.ceil(first / 2);
      continue;
    }
    let listings: Listing[] = [];
    for (const product of page.nodes) {
      if (listings.reduce((sum, { variants }) => sum + variants.length, 0) >= VARIANTS_AT_ONCE) {
        yield { listings, last: false };
        listings = [];
      }
      listings.push(await listingOf(admin, product));
    }
    yield { listings, last: !page.pageInfo.hasNextPage };
    if (!page.pageInfo.hasNextPage) return;
    after = page.pageInfo.endCursor;
  }
}
