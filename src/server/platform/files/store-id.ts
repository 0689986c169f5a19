import { StoreOutage } from '../errors/outage';
import type { FileStore } from './file-store';

/** The file, at the top of a store, that says which database it belongs to. */
export const STORE_ID = 'store-id';

export async function readStoreId(files: FileStore): Promise<string | undefined> {
  if (!(await files.size(STORE_ID))) return undefined;
  return new TextDecoder().decode(await files.read(STORE_ID)).trim();
}

export const writeStoreId = (files: FileStore, id: string): Promise<void> =>
  files.write(STORE_ID, Buffer.from(`${id}\n`));

/**
 * An unmounted disk leaves an empty folder. Every file would seem lost, and new ones would be written to the wrong
 * disk.
 */
export async function requirePresent(files: FileStore): Promise<void> {
  if (!(await files.size(STORE_ID))) throw new StoreOutage(`The file store has lost its file "${STORE_ID}"`);
}
