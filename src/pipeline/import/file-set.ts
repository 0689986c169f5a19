import { SHIPPED_FORMATS, type Format } from '../../contracts/formats';
import { MessageError } from '../../contracts/message';
import { openZip } from '../../contracts/zip/open-zip';
import { Refusal } from '../refusal';

/** The files that a model may refer to. Paths have forward slashes. */
export interface FileSet {
  /** The formats that count as models. */
  formats: readonly Format[];
  /** Every file that is worth searching when a reference is not exact. */
  list(): Promise<readonly string[]>;
  has(path: string): Promise<boolean>;
  read(path: string): Promise<Uint8Array>;
}

/** A closed set, such as an upload: no reference can reach anything outside it. */
export function listedFiles(
  readers: ReadonlyMap<string, () => Promise<Uint8Array>>,
  formats: readonly Format[] = SHIPPED_FORMATS,
): FileSet {
  return {
    formats,
    list: async () => [...readers.keys()],
    has: async (path) => readers.has(path),
    read: (path) => readers.get(path)!(),
  };
}

function rethrowAsRefusal(error: unknown): never {
  throw error instanceof MessageError ? new Refusal(error.detail) : error;
}

/** The same files, with the contents of these zips as folders. */
export async function withZips(files: FileSet, zips: readonly string[], maxFileBytes: number): Promise<FileSet> {
  const { formats } = files;
  const entries = new Map<string, () => Promise<Uint8Array>>();
  const total = { entries: 0, bytes: 0 };
  for (const zip of zips) {
    const opened = await openZip(zip, await files.read(zip), { formats, maxFileBytes }, { total }).catch(
      rethrowAsRefusal,
    );
    for (const [path, read] of opened) entries.set(path, read);
  }
  return {
    formats,
    list: async () => [...(await files.list()), ...entries.keys()],
    has: async (path) => entries.has(path) || files.has(path),
    read: (path) => entries.get(path)?.().catch(rethrowAsRefusal) ?? files.read(path),
  };
}
