// How a zip is opened, the same in the browser and on the server. The caller brings the unzip function.
import type { unzipSync, UnzipFileInfo } from 'fflate';
import { ACCEPTED_FORMATS, baseName, extensionOf, isLitter, tooBig } from './files';

const MAX_ENTRIES = 5000;
const MAX_UNPACKED_BYTES = 500_000_000;
/** The upper half of code page 437, in which Windows writes the names in a zip. */
const DOS_LETTERS = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ';

/** A name that is not marked as UTF-8 comes as one character a byte. A Mac writes UTF-8 without the mark. */
function decodeName(name: string): string {
  if (/[\u0100-\uffff]/.test(name)) return name;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(
      Uint8Array.from(name, (character) => character.charCodeAt(0)),
    );
  } catch {
    return name.replace(/[\x80-\xa5]/g, (character) => DOS_LETTERS[character.charCodeAt(0) - 0x80]!);
  }
}

/**
 * The files in a zip, under a folder of the zip's name. Each is unpacked only when it is read, and never past the
 * size that it declares. Throws an error that names the file and the cause.
 */
export function openZip(
  unzip: typeof unzipSync,
  path: string,
  bytes: Uint8Array,
  maxFileBytes: number,
  outer?: { entries: number; bytes: number },
): Map<string, () => Uint8Array> {
  const total = outer ?? { entries: 0, bytes: 0 };
  const refusal = (cause: string): Error => new Error(`${baseName(path)}: ${cause}`);
  const tooMany = refusal(`it has more than ${MAX_ENTRIES.toLocaleString('en')} files.`);
  const unpack = (filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> => {
    try {
      return unzip(bytes, { filter });
    } catch (error) {
      throw error === tooMany
        ? error
        : refusal('the zip is damaged, cut short or locked with a password. Unpack it, and upload its files.');
    }
  };
  const entries: UnzipFileInfo[] = [];
  unpack((entry) => {
    entries.push(entry);
    if (++total.entries > MAX_ENTRIES) throw tooMany;
    return false;
  });

  const files = entries.filter(({ name }) => !/[\\/]$/.test(name) && !isLitter(name));
  const wanted = files.filter(({ name }) => ACCEPTED_FORMATS.includes(extensionOf(name)));
  const heavy = wanted.find(({ originalSize }) => originalSize > maxFileBytes);
  if (heavy) throw new Error(tooBig(decodeName(heavy.name), heavy.originalSize, maxFileBytes));
  total.bytes += wanted.reduce((sum, { originalSize }) => sum + originalSize, 0);
  if (total.bytes > MAX_UNPACKED_BYTES) {
    throw refusal(`it unpacks to more than ${MAX_UNPACKED_BYTES.toLocaleString('en')} bytes.`);
  }
  const folder = path.replace(/\.zip$/i, '');
  const read = (entry: UnzipFileInfo) => (): Uint8Array => {
    if (entry.originalSize > maxFileBytes)
      throw new Error(tooBig(decodeName(entry.name), entry.originalSize, maxFileBytes));
    return unpack(({ name, originalSize }) => name === entry.name && originalSize === entry.originalSize)[entry.name]!;
  };
  return new Map(
    files.flatMap((entry): [string, () => Uint8Array][] => {
      const name = `${folder}/${decodeName(entry.name).replaceAll('\\', '/')}`;
      // Marketplaces put the artist's own zip inside theirs. One level is opened, within the same limits.
      return !outer && extensionOf(name) === 'zip'
        ? [...openZip(unzip, name, read(entry)(), maxFileBytes, total)]
        : [[name, read(entry)]];
    }),
  );
}
