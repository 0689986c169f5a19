import { SMALL_FILE_BYTES } from '../../contracts/files';
import { openZip } from '../../contracts/zip/open-zip';
import { rethrowAsUnusable, type FileSet } from './file-set';

/** The same files, with a package's contents in a folder of its name. `paths` are in the package's own order. */
export async function withPackage(
  files: FileSet,
  path: string,
  bytes: Uint8Array,
): Promise<{ files: FileSet; paths: string[] }> {
  // A USDZ is not compressed, so only one that was zipped by hand holds more than its own size.
  const rules = { formats: files.formats, maxFileBytes: Math.max(SMALL_FILE_BYTES, bytes.length) };
  const entries = await openZip(path, bytes, rules, { nested: true }).catch(rethrowAsUnusable);
  const paths = [...entries.keys()];
  return {
    paths,
    files: {
      formats: files.formats,
      list: async () => [...(await files.list()), ...paths],
      has: async (each) => entries.has(each) || files.has(each),
      read: (each) => entries.get(each)?.().catch(rethrowAsUnusable) ?? files.read(each),
    },
  };
}
