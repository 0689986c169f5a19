// Opens a zip within limits, in the browser and on the server alike.
import type { Entry, FileEntry } from '@zip.js/zip.js';
import { bytesOf, type DeliveredFile, type SkippedFile } from '../file-content';
import { baseName, extensionOf, fileTooBig, isAccepted, isLitter } from '../files';
import { MessageError, type Message } from '../message';
import { exportMessages } from '../messages';
import { byteString, nameOfBytes } from '../names/code-pages';
import type { UploadRules } from '../upload-rules';
import { zipMessages } from './messages';
import { rangesOf, type RangedFile } from './ranged-file';
import type { ZipFile } from './reader';

const MAX_ENTRIES = 5000;
/** The zips of one upload may unpack to this many times the limit for one file, and at least to `MIN_UNPACKED_BYTES`. */
const UNPACKED_FILES_WORTH = 10;
const MIN_UNPACKED_BYTES = 500_000_000;

/** What the zips of one upload share. */
export interface ZipTotal {
  entries: number;
  bytes: number;
  /** An inner zip has to be unpacked before it can be read. Only the last one is kept. */
  inner?: { of: DeliveredFile; content: Promise<Blob> };
}

export interface Unpacked {
  files: DeliveredFile[];
  /** Those that are too big or locked, and inner zips that are damaged. Other damage shows when a file is read. */
  skipped: SkippedFile[];
}

const damaged = (path: string): MessageError => new MessageError(zipMessages.damaged({ file: baseName(path) }));

const OWN_FAULTS = ['zip.damaged', 'zip.entryDamaged', 'exportFrom.rar', 'exportFrom.sevenZip'];

/** Whether a zip failed for a fault of its own, which need stop no other. */
export const isDamagedZip = (error: unknown): error is MessageError =>
  error instanceof MessageError && OWN_FAULTS.includes(error.detail.code);

/** macOS writes UTF-8 without setting the flag for it, so the bytes decide, unless the zip has the name in Unicode too. */
function nameOf({ rawFilename, filename, extraFieldUnicodePath }: Entry): string {
  return (extraFieldUnicodePath?.valid ? filename : nameOfBytes(rawFilename)).replaceAll('\\', '/');
}

/** People rename an archive to get it past an upload form. */
async function whyNoZip(path: string, zip: ZipFile): Promise<MessageError> {
  const head = byteString(await zip.readUint8Array(0, 4));
  const kind = ({ 'Rar!': 'rar', '7z\xbc\xaf': 'sevenZip' } as const)[head];
  return kind ? new MessageError(exportMessages[kind]({ file: baseName(path) })) : damaged(path);
}

async function listEntries(path: string, zip: ZipFile, total: ZipTotal): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    for await (const entry of zip.entries()) {
      if (++total.entries > MAX_ENTRIES) break;
      entries.push(entry);
    }
  } catch {
    throw zip.failure ?? (await whyNoZip(path, zip));
  }
  if (total.entries > MAX_ENTRIES)
    throw new MessageError(zipMessages.tooManyFiles({ file: baseName(path), limit: MAX_ENTRIES }));
  return entries;
}

function innerRanges(zip: DeliveredFile, total: ZipTotal): RangedFile {
  // A browser keeps a large blob on its disk. It also hides why a stream failed.
  const unpack = (): Promise<Blob> =>
    new Response(zip.file.stream())
      .blob()
      .catch((error: unknown) => Promise.reject(error instanceof TypeError ? damaged(zip.path) : error));
  return {
    size: zip.file.size,
    async read(start, end) {
      if (total.inner?.of !== zip) total.inner = { of: zip, content: unpack() };
      return rangesOf(await total.inner.content).read(start, end);
    },
  };
}

function whyUnusable(path: string, name: string, entry: FileEntry, maxFileBytes: number): Message | undefined {
  if (entry.uncompressedSize > maxFileBytes) return fileTooBig(name, entry.uncompressedSize, maxFileBytes);
  return entry.encrypted ? zipMessages.entryLocked({ file: baseName(name), zip: baseName(path) }) : undefined;
}

/** The files in a zip, under a folder of the zip's name. Each is unpacked only as it is read. Throws a `MessageError`. */
export async function unpackZip(
  path: string,
  content: RangedFile,
  rules: UploadRules,
  { total = { entries: 0, bytes: 0 }, nested = false }: { total?: ZipTotal; nested?: boolean } = {},
): Promise<Unpacked> {
  const { formats, maxFileBytes } = rules;
  // Loaded on first use, to keep it off the workbench's start-up path.
  const zip = new (await import('./reader')).ZipFile(content);
  const found: Unpacked = { files: [], skipped: [] };
  for (const entry of await listEntries(path, zip, total)) {
    const name = nameOf(entry);
    if (entry.directory || name.endsWith('/') || isLitter(name)) continue;
    const entryPath = `${path.replace(/\.zip$/i, '')}/${name}`;
    const reason = whyUnusable(path, name, entry, maxFileBytes);
    const damage = (): Error =>
      new MessageError(zipMessages.entryDamaged({ file: baseName(name), zip: baseName(path) }));
    if (reason) {
      found.skipped.push({ path: entryPath, reason });
      continue;
    }
    if (isAccepted(name, formats)) total.bytes += entry.uncompressedSize;
    const file = { size: entry.uncompressedSize, crc32: entry.crc32, stream: () => zip.stream(entry, damage) };
    found.files.push({ path: entryPath, file });
  }
  const limit = Math.max(MIN_UNPACKED_BYTES, UNPACKED_FILES_WORTH * maxFileBytes);
  if (total.bytes > limit) throw new MessageError(zipMessages.tooLarge({ file: baseName(path), limit }));
  if (nested) return found;

  // Marketplaces put the artist's own zip inside theirs. One level is opened, within the same limits.
  const files: DeliveredFile[] = [];
  for (const file of found.files) {
    if (extensionOf(file.path) !== 'zip') {
      files.push(file);
      continue;
    }
    try {
      const inner = await unpackZip(file.path, innerRanges(file, total), rules, { total, nested: true });
      files.push(...inner.files);
      found.skipped.push(...inner.skipped);
    } catch (error) {
      if (!isDamagedZip(error)) throw error;
      found.skipped.push({ path: file.path, reason: error.detail });
    }
  }
  return { files, skipped: found.skipped };
}

/** For a zip that is one document, such as a workbook: a reader for each file, which fails if the file is unusable. */
export async function openZip(
  path: string,
  bytes: Uint8Array,
  rules: UploadRules,
  options?: Parameters<typeof unpackZip>[3],
): Promise<Map<string, () => Promise<Uint8Array<ArrayBuffer>>>> {
  const { files, skipped } = await unpackZip(path, rangesOf(bytes), rules, options);
  const readers = new Map(files.map((file) => [file.path, () => bytesOf(file)]));
  for (const each of skipped) readers.set(each.path, () => Promise.reject(new MessageError(each.reason)));
  return readers;
}
