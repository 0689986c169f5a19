// Checks that a backup has the files of its models, releases and builds.
import { SLOTS } from '../../../contracts/material';
import { RESTORE_MS } from '../../../contracts/model';
import { Inspection } from '../../platform/backup/inspection';
import { ENCODINGS } from '../../platform/http/encodings';
import { storedContent } from '../../platform/http/send-file';
import { hashInName, keys, type ModelRef } from '../../platform/storage-keys';
import type { Source, Upload } from '../models/records';
import { readSource } from '../models/sources';
import { fitsItsName, openIntactPart, PRECOMPRESSED } from '../parts/intact-part';
import { JOINED } from '../parts/stored-part';

type Model = ModelRef & { name: string; liveRelease?: string };

/** The fields that hold a stored file's name. A user's text, such as a material's name, may only look like one. */
const FILE_FIELD = new RegExp(`"(?:file|\\w+File|source|${SLOTS.join('|')})":"([0-9a-f]{24}\\.[a-z0-9]+)"`, 'g');

const namesIn = (json: string): string[] => [...new Set(Array.from(json.matchAll(FILE_FIELD), ([, name]) => name!))];

async function checkModel(backup: Inspection, model: Model, row: Record<string, string>): Promise<void> {
  const { files, assets = [], sources = [] } = JSON.parse(row.upload!) as Upload;
  for (const { id, bytes } of [...files, ...assets]) backup.expect(keys.upload(model, id), model.name, bytes);
  const all = row.source ? [JSON.parse(row.source) as Source] : [];
  for (const name of sources) {
    const further = await readSource(backup.files, model, name).catch(() => undefined);
    if (further) all.push(further);
    else backup.report(keys.draft(model, name), model.name);
  }
  const drafts = [...all.flatMap(({ file, thumbnail }) => [file, thumbnail]), ...namesIn(row.document!)];
  for (const file of drafts.filter(Boolean)) {
    const key = keys.draft(model, file);
    if (hashInName(file) || !backup.has(key)) backup.expect(key, model.name);
    else if (!(await fitsItsName(file, (await storedContent(backup.files, key))!))) backup.report(key, model.name);
  }
}

async function checkParts(backup: Inspection, model: Model, manifest: string, seen: Set<string>): Promise<void> {
  for (const file of namesIn(manifest)) {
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
      companyId: row.company_id!,
      modelId: row.id!,
      name: JSON.stringify(row.name),
      liveRelease: row.release_id ?? row.deleted_release_id,
    };
    models.set(model.modelId, model);
    await checkModel(backup, model, row);
  }
  // Live releases first, since a damaged part is reported once, for the first release that uses it.
  for (const live of [true, false]) {
    for await (const row of backup.rows('releases')) {
      const model = models.get(row.model_id!);
      if (!model || (row.id === model.liveRelease) !== live) continue;
      const which = live ? 'live release' : `release of ${new Date(Number(row.created_at)).toISOString()}`;
      await checkParts(backup, { ...model, name: `${model.name}, ${which}` }, row.manifest!, seen);
    }
  }
  for await (const row of backup.rows('builds')) {
    const model = models.get(row.model_id!);
    if (model) await checkParts(backup, { ...model, name: `${model.name}, preview` }, row.manifest!, seen);
  }
}
