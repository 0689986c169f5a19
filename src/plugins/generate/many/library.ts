// Finds the spreadsheet's products in the library.
import type { Api, ChosenFile, Session } from '../../../services';
import { MAX_SIZES } from '../contract/generation';
import {
  isSamePhoto,
  matchProducts,
  MAX_MATCHES,
  type Match,
  type ProductFacts,
  type WantedProduct,
} from '../contract/review';
import type { TableProduct } from '../contract/table/photo-table';
import { fingerprint } from './fingerprints';
import type { Reading } from './item';

export async function findMatches(api: Api, session: Session, wanted: WantedProduct[]): Promise<Match[]> {
  const matches: Match[] = [];
  for (let at = 0; at < wanted.length; at += MAX_MATCHES) {
    const body = { companyId: session.companyId, products: wanted.slice(at, at + MAX_MATCHES) };
    matches.push(...(await api.call(matchProducts, { body })).items);
  }
  return withoutRivals(matches);
}

/** Of products that fit one model, one that has its SKU wins over those that have only its name. */
export function withoutRivals(matches: Match[]): Match[] {
  const claims = new Map<string, string[]>();
  for (const { product } of matches)
    if (product) claims.set(product.modelId, [...(claims.get(product.modelId) ?? []), product.matchedBy]);
  return matches.map((match) => {
    const { product } = match;
    if (!product || product.matchedBy === 'id') return match;
    const all = claims.get(product.modelId)!;
    const firm = all.filter((by) => by !== 'name');
    if (product.matchedBy === 'name' && firm.length) return {};
    const rivals = firm.length ? firm : all;
    return rivals.length > 1 ? { conflict: { about: 'shared', names: [product.name] } } : match;
  });
}

export const wantedOf = ({ name, skus }: TableProduct, modelId?: string): WantedProduct => ({
  modelId,
  name: name.slice(0, 1000),
  skus: skus.slice(0, MAX_SIZES),
});

/** The product as the spreadsheet has it. Its photos go by their paths, or by their fingerprints if it is to be `compared` with the library's. */
export async function readSheet(
  { name, productUrl, photo, photoSku, recipe }: TableProduct,
  photos: ReadonlyMap<string, ChosenFile>,
  compared?: Pick<ProductFacts, 'photo'>,
): Promise<Pick<Reading, 'sheet' | 'files'>> {
  const files = new Map<string, ChosenFile>();
  if (!recipe) return { sheet: undefined, files };
  const idOf = async (path?: string | null): Promise<string | undefined> => {
    const file = path ? photos.get(path) : undefined;
    if (!file) return undefined;
    const id = compared ? await fingerprint(file) : file.path;
    files.set(id, file);
    return id;
  };
  const sizes: ProductFacts['recipe']['sizes'] = [];
  const id = await idOf(photo);
  // One size's photo stands in for a new product's, but does not replace the photo of one that exists.
  const held = compared?.photo;
  const owner =
    id && held && !isSamePhoto(id, held) ? recipe.sizes.find(({ sku }) => sku && sku === photoSku) : undefined;
  for (const size of recipe.sizes) sizes.push({ ...size, photo: size === owner ? id : await idOf(size.photo) });
  return { sheet: { name, productUrl, photo: owner ? undefined : id, recipe: { ...recipe, sizes } }, files };
}

/** The photos of an earlier reading, by their paths. */
export const photosOf = ({ files }: Pick<Reading, 'files'>): Map<string, ChosenFile> =>
  new Map([...files.values()].map((file) => [file.path, file]));
