// Checks a backup's files against the rows that name them. Checksums prove only that the copy matches what was read.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Finish } from '../../contracts/finish';
import { SLOTS } from '../../contracts/material';
import { RESTORE_MS } from '../../contracts/model';
import { DiskFiles } from '../adapters/files/disk-files';
import type { FileStore } from '../adapters/files/file-store';
import { ENCODINGS } from '../http/encodings';
import { storedContent } from '../http/send-file';
import type { Source, Upload } from '../models/records';
import { readSource } from '../models/sources';
import { hashInName, keys, type ModelRef } from '../storage-keys';
import { fitsItsName, openIntactPart, PRECOMPRESSED } from '../viewer/intact-part';
import { JOINED } from '../viewer/stored-part';
import { decodeRow, linesOf, tablePath, type IndexedFile, type Manifest } from './format';
import { filesOf } from './read-backup';

export interface Damage {
  key: string;
  fault: 'is missing' | 'is damaged';
  /** The model or finish that needs it. Its name is quoted, so that it can neither start a line nor move the cursor. */
  owner: string;
}

type Model = ModelRef & { name: string; liveRelease?: string };

/** The fields that hold a stored file's name. A user's text, such as a material's name, may only look like one. */
const FILE_FIELD = new RegExp(`"(?:file|\\w+File|source|${SLOTS.join('|')})":"([0-9a-f]{24}\\.[a-z0-9]+)"`, 'g');

const namesIn = (json: string): string[] => [...new Set(Array.from(json.matchAll(FILE_FIELD), ([, name]) => name!))];

class Inspection {
  readonly damage: Damage[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly files: FileStore,
    private readonly index: Map<string, IndexedFile>,
  ) {}

  async model(model: Model, row: Record<string, string>): Promise<void> {
    const { files, assets = [], sources = [] } = JSON.parse(row.upload!) as Upload;
    for (const { id, bytes } of [...files, ...assets]) this.file(keys.upload(model, id), model.name, bytes);
    const all = row.source ? [JSON.parse(row.source) as Source] : [];
    for (const name of sources) {
      const further = await readSource(this.files, model, name).catch(() => undefined);
      if (further) all.push(further);
      else this.note(keys.draft(model, name), model.name);
    }
    const drafts = [...all.flatMap(({ file, thumbnail }) => [file, thumbnail]), ...namesIn(row.document!)];
    for (const file of drafts.filter(Boolean)) {
      const key = keys.draft(model, file);
      if (hashInName(file) || !this.index.has(key)) this.file(key, model.name);
      else if (!(await fitsItsName(file, (await storedContent(this.files, key))!))) this.note(key, model.name);
    }
  }

  async manifest(model: Model, manifest: string): Promise<void> {
    for (const file of namesIn(manifest)) {
      const key = keys.part(model, file);
      if (this.seen.has(key)) continue;
      this.seen.add(key);
      if (this.index.has(key) && hashInName(file)) this.file(key, model.name);
      else if (!(await openIntactPart(this.files, model, file)))
        this.note(this.index.has(key + JOINED) ? key + JOINED : key, model.name);
      // A compressed copy is optional: without it, the plain file is served.
      for (const { suffix } of PRECOMPRESSED.test(file) ? ENCODINGS : []) {
        if (this.index.has(key + suffix) && !(await openIntactPart(this.files, model, file + suffix)))
          this.note(key + suffix, model.name);
      }
    }
  }

  finish(companyId: string, { id, name, swatchFile, textures }: Finish): void {
    const owner = `the finish ${JSON.stringify(name)}`;
    for (const file of [swatchFile, ...Object.values(textures)])
      this.file(`${keys.finish(companyId, id)}/${file}`, owner);
  }

  private file(key: string, owner: string, bytes?: number): void {
    const found = this.index.get(key);
    const hash = hashInName(key.split('/').at(-1)!) ?? '';
    if (!found || found.bytes !== (bytes ?? found.bytes) || !found.sha256.startsWith(hash)) this.note(key, owner);
  }

  private note(key: string, owner: string): void {
    this.damage.push({ key, owner, fault: this.index.has(key) ? 'is damaged' : 'is missing' });
  }
}

export async function* rowsIn(folder: string, table: string): AsyncIterable<Record<string, string>> {
  const path = join(folder, tablePath(table));
  if (existsSync(path)) for await (const line of linesOf(path)) yield decodeRow(line) as Record<string, string>;
}

/** The files that the rows name and the backup lacks, or has in another form than they were stored in. */
export async function findDamage(folder: string, { createdAt }: Manifest, lost: string[] = []): Promise<Damage[]> {
  const index = new Map<string, IndexedFile>();
  for await (const file of filesOf(folder)) index.set(file.key, file);
  for (const key of lost) index.delete(key);
  // A backup keeps its files as a data folder does.
  const inspection = new Inspection(new DiskFiles({ PLINTH_DATA: folder }), index);

  const models = new Map<string, Model>();
  for await (const row of rowsIn(folder, 'models')) {
    // When a model is purged, its files are deleted before its row.
    if (row.deleted_at && Number(row.deleted_at) <= Date.parse(createdAt) - RESTORE_MS) continue;
    const model = {
      companyId: row.company_id!,
      modelId: row.id!,
      name: JSON.stringify(row.name),
      liveRelease: row.release_id ?? row.deleted_release_id,
    };
    models.set(model.modelId, model);
    await inspection.model(model, row);
  }
  // Live releases first, since a damaged part is reported once, for the first release that uses it.
  for (const live of [true, false]) {
    for await (const row of rowsIn(folder, 'releases')) {
      const model = models.get(row.model_id!);
      if (!model || (row.id === model.liveRelease) !== live) continue;
      const which = live ? 'live release' : `release of ${new Date(Number(row.created_at)).toISOString()}`;
      await inspection.manifest({ ...model, name: `${model.name}, ${which}` }, row.manifest!);
    }
  }
  for await (const row of rowsIn(folder, 'builds')) {
    const model = models.get(row.model_id!);
    if (model) await inspection.manifest({ ...model, name: `${model.name}, preview` }, row.manifest!);
  }
  for await (const row of rowsIn(folder, 'finishes'))
    inspection.finish(row.company_id!, JSON.parse(row.finish!) as Finish);
  return [...new Map(inspection.damage.map((each) => [each.key, each])).values()];
}

export function describeDamage(damage: Damage[]): string {
  const count = damage.length === 1 ? '1 file that its rows name is' : `${damage.length} files that its rows name are`;
  return [
    `The backup is not whole: ${count} missing or damaged.`,
    ...damage.map(({ key, fault, owner }) => `  ${key} ${fault} (${owner})`),
    'Copy each into the store from the "files" folder of an earlier backup. The manual says what to do without one.',
  ].join('\n');
}
