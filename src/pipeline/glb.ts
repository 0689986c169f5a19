// The GLB container: a header, a JSON chunk and a binary chunk.
import { baseName } from '../contracts/files';
import { refusalMessages } from './messages';
import { Refusal } from './refusal';

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
export const paddedTo = (length: number, boundary: number): number => Math.ceil(length / boundary) * boundary;

export function isGlb(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === MAGIC;
}

export function unpackGlb(path: string, bytes: Uint8Array): { json: Uint8Array; binary?: Uint8Array } {
  const file = baseName(path);
  const cutShort = (expected: number): Refusal =>
    new Refusal(refusalMessages.bytesMissing({ file, bytes: bytes.length, expected }));
  if (bytes.length < HEADER_BYTES) throw cutShort(HEADER_BYTES);
  const view = viewOf(bytes);
  const version = view.getUint32(4, true);
  const length = view.getUint32(8, true);
  if (version !== 2) throw new Refusal(refusalMessages.gltfVersion({ file, version: String(version) }));
  if (length > bytes.length) throw cutShort(length);

  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
    const end = at + CHUNK_HEADER_BYTES + view.getUint32(at, true);
    if (end > bytes.length) throw cutShort(end);
    const type = view.getUint32(at + 4, true);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(at + CHUNK_HEADER_BYTES, end));
    at = end;
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new Refusal(refusalMessages.noGltfDescription({ file }));
  return { json, binary: chunks.get(BINARY_CHUNK) };
}

/** All of a GLB that comes before its binary data, whose length is a multiple of four. */
export function glbHead(json: object, binaryLength: number): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(json));
  const textLength = paddedTo(text.length, 4);
  const textStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const head = new Uint8Array(textStart + textLength + CHUNK_HEADER_BYTES).fill(0x20);
  const write = (start: number, words: number[]): void =>
    words.forEach((word, at) => viewOf(head).setUint32(start + at * 4, word, true));
  write(0, [MAGIC, 2, head.length + binaryLength, textLength, JSON_CHUNK]);
  head.set(text, textStart);
  write(textStart + textLength, [binaryLength, BINARY_CHUNK]);
  return head;
}

export function packGlb(json: object, binary: Uint8Array): Uint8Array {
  const length = paddedTo(binary.length, 4);
  const head = glbHead(json, length);
  const glb = new Uint8Array(head.length + length);
  glb.set(head);
  glb.set(binary, head.length);
  return glb;
}
