// How a zip is opened, the same in the browser and on the server. The caller brings the inflater.
import type { Inflate } from 'fflate';
import { ACCEPTED_FORMATS, baseName, extensionOf, isLitter, tooBig } from './files';
import { entriesOf, type ZipEntry } from './zip-directory';

const MAX_ENTRIES = 5000;
const MAX_UNPACKED_BYTES = 500_000_000;
/** A piece inflates to a thousand times its size at most, before the excess is seen. */
const PIECE_BYTES = 16_384;
/** The upper half of code page 437, in which Windows writes the names in a zip. */
const DOS_LETTERS = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ';

/** A Mac writes UTF-8 without marking it as such, so the bytes decide. */
function decodeName(name: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(name);
  } catch {
    return Array.from(name, (byte) => DOS_LETTERS[byte - 0x80] ?? String.fromCharCode(byte)).join('');
  }
}

/** Throws as soon as an entry proves larger or smaller than it declares. */
function unpack(Inflater: typeof Inflate, { size, deflated, content }: ZipEntry): Uint8Array {
  const packed = content();
  const whole = new Uint8Array(size);
  let filled = 0;
  const take = (piece: Uint8Array): void => {
    whole.set(piece, filled);
    filled += piece.length;
  };
  if (deflated) {
    const inflater = new Inflater(take);
    for (let at = 0; at < packed.length; at += PIECE_BYTES)
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  } else take(packed);
  if (filled < size) throw new Error('Cut short');
  return whole;
}

/** What the zips of one upload have come to so far. */
export interface ZipTotal {
  entries: number;
  bytes: number;
}

/**
 * The files in a zip, under a folder of the zip's name. Each is unpacked only when it is read, and never past the
 * size that it declares. Throws an error that names the file and the cause.
 */
export function openZip(
  Inflater: typeof Inflate,
  path: string,
  bytes: Uint8Array,
  maxFileBytes: number,
  { total = { entries: 0, bytes: 0 }, nested = false }: { total?: ZipTotal; nested?: boolean } = {},
): Map<string, () => Uint8Array> {
  const refusal = (cause: string): Error => new Error(`${baseName(path)}: ${cause}`);
  const undamaged = <T>(work: () => T): T => {
    try {
      return work();
    } catch {
      throw refusal('the zip is damaged, cut short or locked with a password. Unpack it, and upload its files.');
    }
  };
  const entries: { name: string; entry: ZipEntry }[] = [];
  undamaged(() => {
    for (const entry of entriesOf(bytes)) {
      if (++total.entries > MAX_ENTRIES) break;
      entries.push({ name: decodeName(entry.name).replaceAll('\\', '/'), entry });
    }
  });
  if (total.entries > MAX_ENTRIES) throw refusal(`it has more than ${MAX_ENTRIES.toLocaleString('en')} files.`);

  const files = entries.filter(({ name }) => !name.endsWith('/') && !isLitter(name));
  const checkSize = (name: string, { size }: ZipEntry): void => {
    if (size > maxFileBytes) throw new Error(tooBig(name, size, maxFileBytes));
  };
  for (const { name, entry } of files.filter((file) => ACCEPTED_FORMATS.includes(extensionOf(file.name)))) {
    checkSize(name, entry);
    total.bytes += entry.size;
  }
  if (total.bytes > MAX_UNPACKED_BYTES) {
    throw refusal(`it unpacks to more than ${MAX_UNPACKED_BYTES.toLocaleString('en')} bytes.`);
  }
  const folder = path.replace(/\.zip$/i, '');
  return new Map(
    files.flatMap(({ name, entry }): [string, () => Uint8Array][] => {
      const read = (): Uint8Array => {
        checkSize(name, entry);
        return undamaged(() => unpack(Inflater, entry));
      };
      // Marketplaces put the artist's own zip inside theirs. One level is opened, within the same limits.
      return !nested && extensionOf(name) === 'zip'
        ? [...openZip(Inflater, `${folder}/${name}`, read(), maxFileBytes, { total, nested: true })]
        : [[`${folder}/${name}`, read]];
    }),
  );
}
