// Finds the models that a spreadsheet's products already are.
import { foldCase } from '../../../contracts/letter-case';
import { fold } from '../../../contracts/text';
import { modelSummaries } from '../../../server/domain/models/queries';
import { documentOf, findModel, type ModelRow, type Upload } from '../../../server/domain/models/records';
import { labelsOf } from '../../../server/domain/models/search-text';
import { uploadIn } from '../../../server/domain/models/upload-files';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import {
  fingerprintOf,
  type LibraryProduct,
  type Match,
  type ProductFacts,
  type WantedProduct,
} from '../contract/review';
import { lastImport } from './imports';
import { keptFiles, madeProductOf } from './made-product';

/** Enough to tell the user which models are meant. */
const MAX_CANDIDATES = 20;
const MAX_NAMED = 3;

/** The ids of models, by folded text. `lines` has their SKUs, but also their variants' names. */
type Index = Record<'names' | 'lines', Map<string, Set<string>>>;

async function indexOf(database: Database, companyId: string): Promise<Index> {
  const index: Index = { names: new Map(), lines: new Map() };
  const rows = await modelSummaries(database, companyId)
    .select(['search_text', 'upload'])
    .where('deleted_at', 'is', null)
    .execute();
  for (const row of rows) {
    const add = (to: Index['names'], text: string): unknown => to.getOrInsert(text, new Set()).add(row.id);
    const { generated, imported } = uploadIn(row);
    // Staff may have renamed it since it was ordered.
    for (const name of [row.name, generated?.name, imported?.facts.name]) if (name) add(index.names, fold(name));
    for (const line of row.search_text.split('\n')) add(index.lines, line);
  }
  return index;
}

/** A product that no spreadsheet has made still has the labels and SKUs that it was ordered with. */
function lastOrderOf({ generated }: Upload): ProductFacts {
  const { name, kind, variants } = generated!;
  return { name, recipe: { kind, sizes: variants.map(({ size, name: label, sku }) => ({ size, name: label, sku })) } };
}

async function describe(backend: Backend, row: ModelRow, matchedBy: LibraryProduct['matchedBy']): Promise<Match> {
  const made = await madeProductOf(backend, row);
  if (!made) return { conflict: { about: row.source ? 'uploaded' : 'unfinished', names: [row.name] } };
  const upload = uploadIn(row);
  const fingerprint = (id: string): string =>
    fingerprintOf(keptFiles(upload).find((file) => file.id === id)?.bytes ?? 0, id);
  const sizes = made.recipe.sizes.map((size) => ({
    ...size,
    photo: size.photo ? fingerprint(made.ownPhotos[size.photo]!) : undefined,
  }));
  const { name, productUrl } = upload.generated!;
  return {
    product: {
      modelId: row.id,
      revision: row.revision,
      matchedBy,
      name: row.name,
      status: !row.release_id ? 'draft' : row.live_revision === row.revision ? 'live' : 'behind',
      facts: { name, productUrl, photo: fingerprint(made.photo.id), recipe: { ...made.recipe, sizes } },
      paths: Object.fromEntries(Object.entries(made.ownPhotos).map(([path, id]) => [fingerprint(id), path])),
      imported: (await lastImport(backend.database, row.company_id, upload)) ?? lastOrderOf(upload),
    },
  };
}

export async function matchAll(backend: Backend, companyId: string, products: WantedProduct[]): Promise<Match[]> {
  const { database } = backend;
  let index: Index | undefined;

  async function rowsOf(ids: Iterable<string> = []): Promise<ModelRow[]> {
    const rows: (ModelRow | undefined)[] = [];
    for (const modelId of [...new Set(ids)].slice(0, MAX_CANDIDATES))
      rows.push(await findModel(database, { companyId, modelId }));
    return rows.filter((row) => row !== undefined);
  }

  async function match({ modelId, name, skus }: WantedProduct): Promise<Match> {
    const [known] = await rowsOf(modelId ? [modelId] : []);
    if (known) return describe(backend, known, 'id');
    const { names, lines } = (index ??= await indexOf(database, companyId));
    const keys = skus.map(foldCase).filter(Boolean);
    const candidates = await rowsOf(keys.flatMap((key) => [...(lines.get(fold(key)) ?? [])]));
    const holders = candidates.filter((row) =>
      labelsOf(documentOf(row)).some(({ sku }) => keys.includes(foldCase(sku))),
    );
    const found = holders.length ? holders : await rowsOf(names.get(fold(name)));
    if (found.length > 1)
      return { conflict: { about: 'several', names: found.slice(0, MAX_NAMED).map((row) => row.name) } };
    return found[0] ? describe(backend, found[0], holders.length ? 'sku' : 'name') : {};
  }

  const matches: Match[] = [];
  for (const product of products) matches.push(await match(product));
  return matches;
}
