// Finds the file names in a model without parsing it: most formats keep them as text, and each ends in an extension.
import { baseName } from '../files';
import { tileSetOf } from '../udim';
import { byteString, fromByteString, keepSecondBytes, utf8Of } from './code-pages';
import { crateNames, type Chunks } from './crate-names';
import { IMAGE_ENDING, keysOf } from './name-keys';

const IMAGES = ['png', 'jpeg', 'jpg', 'webp', 'avif', 'ktx2', 'tga', 'tiff', 'tif', 'bmp', 'gif', 'dds', 'psd', 'exr'];
/** How many bytes before an extension may belong to its path. */
const REACH = 520;
const PIECE_BYTES = 2 ** 20;
const MAX_MENTIONS = 5000;
/** A file may repeat one name without end. */
const MAX_MATCHES = 100_000;
/** A mention gives no more names than this, the shortest first. */
const MAX_NAMES = 12;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', apos: "'", quot: '"' };

/** Undoes the escapes of JSON and XML. */
const unescaped = (text: string): string =>
  text
    .replace(/\\u([\da-f]{4})|&#x([\da-f]{1,4});/gi, (_, json?: string, xml?: string) =>
      String.fromCharCode(parseInt((json ?? xml)!, 16)),
    )
    .replace(/&#(\d{1,5});/g, (_, code: string) => String.fromCharCode(Number(code)))
    .replace(/&(amp|lt|gt|apos|quot);/g, (_, name: string) => ENTITIES[name]!);

const lastLine = (text: string): string => text.split(/[^ !#-\uffff]/).at(-1)!;

function mentionIn(bytes: Uint8Array, isWide: boolean): string {
  if (isWide) return lastLine(new TextDecoder('utf-16le').decode(bytes.subarray(bytes.length % 2)));
  const text = lastLine(byteString(bytes));
  return utf8Of(fromByteString(text)) ?? text;
}

/** The pieces of text that end in the extension of an image, or in one of `extensions`. It keeps only those in memory. */
export async function mentionsIn(file: Chunks, extensions: readonly string[] = []): Promise<string[]> {
  const unpacked = await crateNames(file);
  const chunks = unpacked === undefined ? file() : [new TextEncoder().encode(unpacked)];
  const endings = [...IMAGES, ...extensions].toSorted((a, b) => b.length - a.length);
  // Rhino keeps its paths in UTF-16.
  const wide = endings.map((ending) => ending.replace(/./g, '\0$&') + '\0');
  const pattern = new RegExp(`\\.(?:${[...endings, ...wide].join('|')})`, 'gi');
  const decoder = new TextDecoder('latin1');
  const mentions = new Set<string>();
  let matches = 0;
  let tail = new Uint8Array();
  for await (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      const bytes = new Uint8Array(tail.length + piece.length);
      bytes.set(tail);
      bytes.set(piece, tail.length);
      for (const { 0: ending, index } of decoder.decode(bytes).matchAll(pattern)) {
        const end = index + ending.length;
        if (end <= tail.length) continue;
        if (++matches > MAX_MATCHES || mentions.size >= MAX_MENTIONS) return [...mentions];
        mentions.add(mentionIn(bytes.subarray(Math.max(0, end - REACH), end), ending.includes('\0')));
      }
      tail = bytes.slice(-REACH);
    }
  return [...mentions];
}

/** The file names that a mention may end in. Where a name begins is not known, since it may have spaces. */
export function namesIn(mention: string): string[] {
  const spellings = new Set([keepSecondBytes(mention), unescaped(mention), mention].map(baseName));
  return [...spellings].flatMap((text) => {
    const starts = [0, ...Array.from(text.matchAll(/[ =>@':]/g), ({ index }) => index + 1)];
    return starts
      .slice(-MAX_NAMES)
      .map((start) => text.slice(start))
      .filter((name) => !name.startsWith('.'));
  });
}

/** Keys that a name shares with the same image in another format, and with the other tiles of its UDIM set. */
export function looseKeysOf(name: string): string[] {
  const stem = name.replace(IMAGE_ENDING, '.image');
  const tileSet = tileSetOf(stem);
  return (tileSet ? [stem, tileSet] : [stem]).flatMap(keysOf);
}

/** The loose keys of all the files that these may name. */
export const keysIn = (mentions: readonly string[]): Set<string> =>
  new Set(mentions.flatMap(namesIn).flatMap(looseKeysOf));

/** Tells whether any of the mentions names a file. */
export function namedBy(mentions: readonly string[]): (path: string) => boolean {
  const keys = keysIn(mentions);
  return (path) => looseKeysOf(baseName(path)).some((key) => keys.has(key));
}
