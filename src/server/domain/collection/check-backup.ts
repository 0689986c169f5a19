// Checks that a backup has the files of its models, pinned revisions, releases and builds.
import { RESTORE_MS } from '../../../contracts/model';
import type { Release } from '../../../contracts/release';
import { filesOfDocument, possibleFiles } from '../../../core';
import { Inspection } from '../../platform/backup/inspection';
import { fromJson } from '../../platform/database/json';
import { ENCODINGS } from '../../platform/http/encodings';
import { storedContent } from '../../platform/http/send-file';
import { SHIPPED_SLICES } from '../../platform/plugins/shipped-models';
import { hashInName, keys, type ModelRef } from '../../platform/storage-keys';
import { revisionOf, sourcesIn, type Revision } from '../models/pins';
import type { Upload } from '../models/records';
import { readSource } from '../models/sources';
import { uploadIn } from '../models/upload-files';
import { fitsItsName, openIntactPart, PRECOMPRESSED } from '../parts/intact-part';
import { filesOfRelease } from '../parts/release-files';
import { JOINED } from '../parts/stored-part';

type Model = ModelRef & { name: string; liveRelease: string | null };

/** `sources` are the further ones to check, and `needs` are the files that are known to have been uploaded. */
async function checkRevision(
  backup: Inspection,
  model: Model,
  { document, source }: Revision,
  { sources = [], needs = {} }: Pick<Upload, 'sources' | 'needs'>,
): Promise<void> {
  const all = source ? [source] : [];
  for (const name of sources) {
    const further = await readSource(backup.files, model, name).catch(() => undefined);
    if (further) all.push(further);
    else backup.report(keys.draft(model, name), model.name);
  }
  // A user's text may only look like a file's name, so an undeclared one counts where such a file is known.
  const known = (value: unknown): string[] =>
    possibleFiles(value).filter((file) => file in needs || backup.has(keys.draft(model, file)));
  const drafts = new Set([
    ...all.flatMap(({ file, editorFile = '', thumbnail }) => [file, editorFile, thumbnail]),
    ...sourcesIn(document),
    ...filesOfDocument(document, SHIPPED_SLICES, known),
  ]);
  for (const file of [...drafts].filter(Boolean)) {
    const key = keys.draft(model, file);
    if (hashInName(file) || !backup.has(key)) backup.expect(key, model.name);
    else if (!(await fitsItsName(file, (await storedContent(backup.files, key))!))) backup.report(key, model.name);
  }
}

async function checkParts(backup: Inspection, model: Model, release: Release, seen: Set<string>): Promise<void> {
  const known = (value: unknown): string[] => possibleFiles(value).filter((file) => backup.has(keys.part(model, file)));
  for (const file of filesOfRelease(release, known)) {
    const key = keys.part(model, file);
    if (seen.has(key)) continue;
    seen.add(key);
    if (backup.has(key) && hashInName(file)) backup.expect(key, model.name);
    else if (!(await openIntactPart(backup.files, model, file)))
      backup.report(backup.has(key + JOINED) ? key + JOINED : key, model.name);
    // A compressed copy is optional: without it, the plain file is served.
    for (const { suffix } of PRECOMPRESSED.test(file) ? ENCODINGS : []) {
      if (backup.has(key + suffix) && !(await openIntactPart(backup.files, model, file + suffix)))
        backup.report(key + suffix, model.name);
    }
  }
}

export async function checkModels(backup: Inspection): Promise<void> {
  const seen = new Set<string>();
  const models = new Map<string, Model>();
  for await (const row of backup.rows('models')) {
    // When a model is purged, its files are deleted before its row.
    if (row.deleted_at && Number(row.deleted_at) <= backup.createdAt - RESTORE_MS) continue;
    const model = {
      companyId: row.company_id,
      modelId: row.id,
      name: JSON.stringify(row.name),
      liveRelease: row.release_id ?? row.deleted_release_id,
    };
    models.set(model.modelId, model);
    const upload = uploadIn(row);
    for (const { id, bytes } of [...upload.files, ...(upload.assets ?? [])])
      backup.expect(keys.upload(model, id), model.name, bytes);
    await checkRevision(backup, model, revisionOf(row), upload);
  }
  for await (const row of backup.rows('pinned_revisions')) {
    const model = models.get(row.model_id);
    const pinned = revisionOf(row);
    if (model && pinned.source) await checkRevision(backup, model, pinned, { sources: sourcesIn(pinned.document) });
  }
  // Live releases first, since a damaged part is reported once, for the first release that uses it.
  for (const live of [true, false]) {
    for await (const row of backup.rows('releases')) {
      const model = models.get(row.model_id);
      if (!model || (row.id === model.liveRelease) !== live) continue;
      const which = live ? 'live release' : `release of ${new Date(Number(row.created_at)).toISOString()}`;
      await checkParts(backup, { ...model, name: `${model.name}, ${which}` }, fromJson(row, 'manifest'), seen);
    }
  }
  for await (const row of backup.rows('builds')) {
    const model = models.get(row.model_id);
    if (model) await checkParts(backup, { ...model, name: `${model.name}, preview` }, fromJson(row, 'manifest'), seen);
  }
}
