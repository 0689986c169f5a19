// The further models that variants may show. Each is described by a JSON file among the model's drafts.
import { FIRST_SOURCE } from '../../../contracts/document';
import type { Facts } from '../../../contracts/facts';
import type { FactsOf } from '../../../core';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import type { FileStore } from '../../platform/files/file-store';
import { keys, type ModelRef } from '../../platform/storage-keys';
import { modelMessages } from './messages';
import { standingFailures } from './model-jobs';
import { documentOf, refOf, sourceOf, type ModelRow, type Source, type Upload } from './records';
import { uploadIn } from './upload-files';

declare module './records' {
  interface Upload {
    /** The names of the further sources that were converted. */
    sources?: string[];
  }
}

export type FurtherSource = Source & { upload: Upload };

export const sourceNamesOf = (row: ModelRow): string[] => uploadIn(row).sources ?? [];

export async function readSource(files: FileStore, model: ModelRef, name: string): Promise<FurtherSource> {
  return JSON.parse(new TextDecoder().decode(await files.read(keys.draft(model, name)))) as FurtherSource;
}

/** One of the model's sources by its name, or by `first`. Answers 404 for any other name. */
export async function requireSource({ files }: Backend, row: ModelRow, name: string): Promise<FurtherSource> {
  const { entry, files: first, skipped } = uploadIn(row);
  if (name === FIRST_SOURCE) return { ...sourceOf(row), upload: { entry, files: first, skipped } };
  if (!sourceNamesOf(row).includes(name)) throw new HttpError(404, modelMessages.noSuchSource());
  return readSource(files, refOf(row), name);
}

/** The first upload's source. If its conversion failed, this answers 409 with the cause. */
export async function currentSource({ database }: Backend, row: ModelRow): Promise<Source> {
  if (!row.source) {
    const failed = (await standingFailures(database, row.company_id, [row.id]))[row.id];
    if (failed?.errorDetail) throw new HttpError(409, failed.errorDetail);
  }
  return sourceOf(row);
}

/** The facts of the sources that a model's variants show, and of any `more`. */
export async function factsOfModel(backend: Backend, row: ModelRow, more: string[] = []): Promise<FactsOf> {
  const facts = new Map<string | undefined, Facts>([[undefined, (await currentSource(backend, row)).facts]]);
  for (const name of new Set([...documentOf(row).variants.flatMap(({ source }) => source ?? []), ...more]))
    facts.set(name, (await readSource(backend.files, refOf(row), name)).facts);
  return (name) => facts.get(name)!;
}
