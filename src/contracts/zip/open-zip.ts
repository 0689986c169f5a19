// Opens a zip within limits, in the browser and on the server alike.
import type { Entry, FileEntry } from '@zip.js/zip.js';
import { baseName, extensionOf, fileTooBig, isAccepted, isLitter } from '../files';
import { MessageError } from '../message';
import type { UploadRules } from '../upload-rules';
import { zipMessages } from './messages';

const MAX_ENTRIES = 5000;
const MAX_UNPACKED_BYTES = 500_000_000;

/** The running total over the zips of one upload. */
export interface ZipTotal {
  entries: number;
  bytes: number;
}

type ReadEntry = () => Promise<Uint8Array<ArrayBuffer>>;

const damaged = (path: string): MessageError => new MessageError(zipMessages.damaged({ file: baseName(path) }));

/** macOS writes UTF-8 without setting the flag for it, so the bytes decide. Otherwise it is code page 437. */
function nameOf({ rawFilename, filename }: Entry): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(rawFilename);
  } catch {
    return filename;
  }
}

async function listEntries(path: string, bytes: Uint8Array, total: ZipTotal): Promise<Entry[]> {
  // Loaded on first use, to keep it off the workbench's start-up path.
  const { Uint8ArrayReader, ZipReader } = await import('./reader');
  // Names are only compared, never opened, so none is unsafe.
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { strictness: 'tolerant', useWebWorkers: false });
  const entries: Entry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (++total.entries > MAX_ENTRIES) break;
      entries.push(entry);
    }
  } catch {
    throw damaged(path);
  }
  if (total.entries > MAX_ENTRIES)
    throw new MessageError(zipMessages.tooManyFiles({ file: baseName(path), limit: MAX_ENTRIES }));
  return entries;
}

/**
 * The files in a zip, under a folder of the zip's name. Each is unpacked only when it is read, and never past the
 * size that it declares. Throws a `MessageError`.
 */
export async function openZip(
  path: string,
  bytes: Uint8Array,
  rules: UploadRules,
  { total = { entries: 0, bytes: 0 }, nested = false }: { total?: ZipTotal; nested?: boolean } = {},
): Promise<Map<string, ReadEntry>> {
  const { formats, maxFileBytes } = rules;
  const files = (await listEntries(path, bytes, total))
    .flatMap((entry) => (entry.directory ? [] : { name: nameOf(entry).replaceAll('\\', '/'), entry }))
    .filter(({ name }) => !name.endsWith('/') && !isLitter(name));
  const checkSize = (name: string, { uncompressedSize }: FileEntry): void => {
    if (uncompressedSize > maxFileBytes) throw new MessageError(fileTooBig(name, uncompressedSize, maxFileBytes));
  };
  for (const { name, entry } of files.filter((file) => isAccepted(file.name, formats))) {
    checkSize(name, entry);
    total.bytes += entry.uncompressedSize;
  }
  if (total.bytes > MAX_UNPACKED_BYTES)
    throw new MessageError(zipMessages.tooLarge({ file: baseName(path), limit: MAX_UNPACKED_BYTES }));

  const readers = new Map<string, ReadEntry>();
  for (const { name, entry } of files) {
    const entryPath = `${path.replace(/\.zip$/i, '')}/${name}`;
    const read: ReadEntry = async () => {
      checkSize(name, entry);
      try {
        return new Uint8Array(await entry.arrayBuffer());
      } catch {
        throw damaged(path);
      }
    };
    // Marketplaces put the artist's own zip inside theirs. One level is opened, within the same limits.
    if (nested || extensionOf(name) !== 'zip') readers.set(entryPath, read);
    else
      for (const inner of await openZip(entryPath, await read(), rules, { total, nested: true })) readers.set(...inner);
  }
  return readers;
}
