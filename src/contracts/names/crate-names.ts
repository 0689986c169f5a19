// Binary USD compresses the names in it, so a search of its bytes finds none.
import { unpackBlock } from '../lz4';
import { byteString } from './code-pages';

/** Gives a file from its start, each time that it is called. */
export type Chunks = () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const MAGIC = 'PXR-USDC';
const SECTION_BYTES = 32;
const MAX_SECTIONS = 32;
const MAX_TOKEN_BYTES = 32 * 2 ** 20;

/** What lies beyond the file's end is zeros. */
async function stretchOf(chunks: Chunks, start: number, length: number): Promise<Uint8Array> {
  const stretch = new Uint8Array(length);
  let at = -start;
  for await (const chunk of chunks()) {
    if (at + chunk.length > 0) stretch.set(chunk.subarray(Math.max(0, -at), length - at), Math.max(0, at));
    at += chunk.length;
    if (at >= length) break;
  }
  return stretch;
}

const sizeAt = (bytes: Uint8Array, at: number): number => Number(new DataView(bytes.buffer).getBigUint64(at, true));

/** A crate file's tokens, written as the asset paths of text USD are. Undefined for any other file. */
export async function crateNames(chunks: Chunks): Promise<string | undefined> {
  const header = await stretchOf(chunks, 0, 24);
  if (!byteString(header).startsWith(MAGIC)) return undefined;
  const sections = await stretchOf(chunks, sizeAt(header, 16) + 8, MAX_SECTIONS * SECTION_BYTES);
  const entry = byteString(sections).indexOf('TOKENS\0');
  if (entry < 0 || entry % SECTION_BYTES) return '';
  const length = sizeAt(sections, entry + 24);
  if (length < 25 || length > MAX_TOKEN_BYTES) return '';

  // Their count, their size, their packed size, and a zero for a single block.
  const section = await stretchOf(chunks, sizeAt(sections, entry + 16), length);
  const text = new Uint8Array(Math.min(sizeAt(section, 8), MAX_TOKEN_BYTES));
  unpackBlock(section.subarray(25, 24 + sizeAt(section, 16)), text);
  const tokens = new TextDecoder().decode(text).match(/[^\0]+/g) ?? [];
  // One of several lines is a comment, which may say which file this one was made from.
  return tokens.flatMap((token) => (token.includes('\n') ? [] : `@${token}@`)).join('\n');
}
