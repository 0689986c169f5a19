// Checks a backup's files against the rows that name them. Checksums prove only that the copy matches what was read.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Selectable } from 'kysely';
import type { Tables } from '../database/tables';
import { DiskFiles } from '../files/disk-files';
import type { FileStore } from '../files/file-store';
import { hashInName } from '../storage-keys';
import { decodeRow, linesOf, tablePath, type IndexedFile } from './format';

export interface Damage {
  key: string;
  fault: 'is missing' | 'is damaged';
  /** What needs it, such as a model. Its name is quoted, so that it can neither start a line nor move the cursor. */
  owner: string;
}

export type BackupCheck = (backup: Inspection) => Promise<void>;

export async function* rowsIn(folder: string, table: string): AsyncIterable<Record<string, string>> {
  const path = join(folder, tablePath(table));
  if (existsSync(path)) for await (const line of linesOf(path)) yield decodeRow(line) as Record<string, string>;
}

/** A backup, as a feature's `checkBackup` sees it. Its rows are in the form of the version that made it. */
export class Inspection {
  readonly damage = new Map<string, Damage>();
  readonly files: FileStore;

  constructor(
    private readonly folder: string,
    readonly createdAt: number,
    private readonly index: Map<string, IndexedFile>,
  ) {
    // A backup keeps its files as a data folder does.
    this.files = new DiskFiles({ PLINTH_DATA: folder });
  }

  rows<T extends keyof Tables>(table: T): AsyncIterable<Selectable<Tables[T]>> {
    return rowsIn(this.folder, table) as AsyncIterable<Selectable<Tables[T]>>;
  }

  has(key: string): boolean {
    return this.index.has(key);
  }

  /** Reports a file that is missing, has another size, or does not fit the hash in its name. */
  expect(key: string, owner: string, bytes?: number): void {
    const found = this.index.get(key);
    const hash = hashInName(key.split('/').at(-1)!) ?? '';
    if (!found || found.bytes !== (bytes ?? found.bytes) || !found.sha256.startsWith(hash)) this.report(key, owner);
  }

  report(key: string, owner: string): void {
    this.damage.set(key, { key, owner, fault: this.has(key) ? 'is damaged' : 'is missing' });
  }
}
