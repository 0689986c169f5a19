import { createReadStream, type Dirent } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { writeDurably } from '../write-durably';
import {
  checkedKey,
  SAFE_KEY,
  type ByteRange,
  type FileStore,
  type StoredFile,
  type StoreSettings,
} from './file-store';

const unlessAbsent = (error: NodeJS.ErrnoException): undefined => {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
};

export class DiskFiles implements FileStore {
  private readonly root: string;

  constructor(settings: Pick<StoreSettings, 'PLINTH_DATA'>) {
    this.root = join(settings.PLINTH_DATA, 'files');
  }

  write(key: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    return writeDurably(this.pathOf(key), content);
  }

  read(key: string): Promise<Uint8Array> {
    return readFile(this.pathOf(key));
  }

  stream(key: string, range?: ByteRange): Readable {
    return createReadStream(this.pathOf(key), range);
  }

  async size(key: string): Promise<number | undefined> {
    const found = await stat(this.pathOf(key)).catch(unlessAbsent);
    return found?.isFile() ? found.size : undefined;
  }

  copy(from: string, to: string): Promise<void> {
    // Opened only when it is read, or a source that has gone would be an error with no listener.
    return this.write(to, { [Symbol.asyncIterator]: () => this.stream(from)[Symbol.asyncIterator]() });
  }

  async *list(prefix: string): AsyncIterable<StoredFile> {
    for (const entry of await this.entries(prefix)) {
      const key = prefix ? `${prefix}/${entry.name}` : entry.name;
      if (entry.isDirectory()) yield* this.list(key);
      else {
        const found = await stat(this.pathOf(key)).catch(unlessAbsent);
        if (found) yield { key, bytes: found.size, modifiedAt: found.mtimeMs };
      }
    }
  }

  async folders(prefix: string): Promise<string[]> {
    return (await this.entries(prefix)).filter((entry) => entry.isDirectory()).map(({ name }) => name);
  }

  remove(key: string): Promise<void> {
    return rm(this.pathOf(key), { recursive: true, force: true });
  }

  async dropUnfinished(before: number, folder = this.root): Promise<void> {
    for (const entry of (await readdir(folder, { withFileTypes: true }).catch(unlessAbsent)) ?? []) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) await this.dropUnfinished(before, path);
      else if (/^\..+\.partial$/.test(entry.name)) {
        const found = await stat(path).catch(unlessAbsent);
        if (found && found.mtimeMs < before) await rm(path, { force: true });
      }
    }
  }

  private async entries(prefix: string): Promise<Dirent[]> {
    const entries = await readdir(prefix ? this.pathOf(prefix) : this.root, { withFileTypes: true }).catch(
      unlessAbsent,
    );
    return (entries ?? []).filter(({ name }) => SAFE_KEY.test(name));
  }

  private pathOf(key: string): string {
    return join(this.root, checkedKey(key));
  }
}
