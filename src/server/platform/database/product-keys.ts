// The keys by which a shop's page finds a product. The keys are stored, so a change to them needs a migration.
import { foldCase } from '../../../contracts/letter-case';
import { productUrlOf, type Release } from '../../../contracts/release';
import { contentHash } from '../storage-keys';

export interface ProductKey {
  key: string;
  /** Query parameters that the URL must have too, such as `p=12`. */
  query: string;
  /** Null means the model's first variant. */
  variant: number | null;
}

/** Parameters that say how a shopper came, or which variant they chose, and not which product it is. */
const INCIDENTAL = /^(utm_|attribute_|pr_|_)|^(variant|ref|srsltid|\w*clid)$/i;

/** Hashed, because an index limits the length of a text and PostgreSQL refuses NUL. */
const keyOf = (kind: string, text: string): string => `${kind}:${contentHash(text)}`;

export const skuKey = (sku: string): string | undefined => (foldCase(sku) ? keyOf('sku', foldCase(sku)) : undefined);

/** A store's own id of a variant. */
export const idKey = (id: string): string => keyOf('id', id.trim());

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Ignores the scheme, `www.`, letter case, a trailing slash and a `/collections/…` prefix. */
export function urlKey(address: string): Omit<ProductKey, 'variant'> | undefined {
  const url = URL.parse(address.trim());
  if (!url) return undefined;
  const { host, pathname, searchParams } = url;
  const path = foldCase(decoded(pathname)).replace(/\/collections\/[^/]+(?=\/products\/)|\/$/g, '');
  const query = new URLSearchParams([...searchParams].filter(([name]) => !INCIDENTAL.test(name)));
  return { key: keyOf('url', host.replace(/^www\./, '') + path), query: String(query) };
}

export function keysOf(release: Release): ProductKey[] {
  const url = urlKey(productUrlOf(release));
  const skus = release.variants.flatMap(({ sku = '', index }) => {
    const key = skuKey(sku);
    return key ? [{ key, query: '', variant: index }] : [];
  });
  return url ? [...skus, { ...url, variant: null }] : skus;
}

/** Each variant of a release is a source of its own, so that two with one SKU can be told. */
export const releaseSource = (modelId: string, variant: number | null): string => `release:${modelId}:${variant ?? ''}`;
