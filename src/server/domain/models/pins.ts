// A save replaces a model's document. A revision that something names, such as a release, is pinned: it stays, with its
// files, until it is unpinned or the model is deleted for good.
import { sql } from 'kysely';
import type { SceneDocument } from '../../../contracts/document';
import type { Database } from '../../platform/database/connect';
import { fromJson, toJson, type Json } from '../../platform/database/json';
import type { Tables } from '../../platform/database/tables';
import type { Source } from './records';

export interface Revision {
  revision: number;
  document: SceneDocument;
  /** The model's first source at the time. Absent for what an earlier Plinth published, whose files were not all kept. */
  source?: Source;
}

/** `name` starts with its owner's id, as in `release:ID`. */
export interface Pin {
  modelId: string;
  name: `${string}:${string}`;
}

declare module '../../platform/database/tables' {
  interface Tables {
    pinned_revisions: {
      model_id: string;
      name: Pin['name'];
      revision: number;
      document: Json<SceneDocument>;
      source: Json<Source> | null;
    };
  }
}

export function revisionOf(row: Pick<Tables['pinned_revisions'], 'revision' | 'document' | 'source'>): Revision {
  return { revision: row.revision, document: fromJson(row, 'document'), source: fromJson(row, 'source') };
}

/** Pins what the caller saw: `revisionOf` a model's row, or another pin's revision. A name that is in use moves to it. */
export async function pinRevision(
  database: Database,
  { modelId, name }: Pin,
  { revision, document, source }: Revision,
): Promise<void> {
  // The library's picture is no part of a revision.
  const values = { revision, document: toJson(document), source: source ? toJson({ ...source, thumbnail: '' }) : null };
  await database
    .insertInto('pinned_revisions')
    .values({ model_id: modelId, name, ...values })
    .onConflict((conflict) => conflict.columns(['model_id', 'name']).doUpdateSet(values))
    .execute();
}

export async function readPinned(database: Database, { modelId, name }: Pin): Promise<Revision | undefined> {
  const row = await database
    .selectFrom('pinned_revisions')
    .selectAll()
    .where('model_id', '=', modelId)
    .where('name', '=', name)
    .executeTakeFirst();
  return row && revisionOf(row);
}

export async function unpinRevision(database: Database, { modelId, name }: Pin): Promise<void> {
  await database.deleteFrom('pinned_revisions').where('model_id', '=', modelId).where('name', '=', name).execute();
}

export const sourcesIn = ({ variants }: SceneDocument): string[] => [
  ...new Set(variants.flatMap(({ source }) => source ?? [])),
];

/** The further sources that a company's pinned revisions show, by model. */
export async function pinnedSources(database: Database, companyId: string): Promise<Map<string, Set<string>>> {
  const pins = await database
    .selectFrom('pinned_revisions as pin')
    .innerJoin('models', 'models.id', 'pin.model_id')
    .select(['pin.model_id', 'pin.name'])
    .where('models.company_id', '=', companyId)
    .where('pin.source', 'is not', null)
    .where(sql<string>`pin.document`, 'like', '%"source"%')
    .execute();
  const found = new Map<string, Set<string>>();
  // One at a time, since a document may be large.
  for (const { model_id: modelId, name } of pins) {
    const pinned = await readPinned(database, { modelId, name });
    if (pinned) found.set(modelId, new Set([...(found.get(modelId) ?? []), ...sourcesIn(pinned.document)]));
  }
  return found;
}
