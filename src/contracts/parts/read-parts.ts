import { chunksOf, type DeliveredFile } from '../file-content';
import { bytesOfPart } from './part-sizes';

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function addToCrc(before: number, bytes: Uint8Array): number {
  let crc = before;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[at]!) & 255]!;
  return crc;
}

/** Tells a file from an edited one of the same name and size. Browsers offer no hash of a stream, nor any on plain HTTP. */
export async function crc32Of(delivered: DeliveredFile, signal?: AbortSignal): Promise<number> {
  if (delivered.file.crc32 !== undefined) return delivered.file.crc32;
  let crc = -1;
  for await (const chunk of chunksOf(delivered)) {
    signal?.throwIfAborted();
    crc = addToCrc(crc, chunk);
  }
  return ~crc >>> 0;
}

/** The `wanted` parts of a file, in order. It is read from its start, since a file in a zip allows no other way. */
export async function* readParts(
  delivered: DeliveredFile,
  wanted: readonly number[],
  partBytes: number,
): AsyncGenerator<{ part: number; content: Blob }> {
  const { size } = delivered.file;
  if (!wanted.length) return;
  if (!size) return yield { part: 0, content: new Blob() };
  let pieces: Uint8Array<ArrayBuffer>[] = [];
  let part = 0;
  let filled = 0;
  for await (let chunk of chunksOf(delivered)) {
    while (chunk.length) {
      const piece = chunk.subarray(0, partBytes - filled);
      chunk = chunk.subarray(piece.length);
      pieces.push(piece);
      filled += piece.length;
      if (filled < bytesOfPart(size, part, partBytes)) continue;
      if (wanted.includes(part)) yield { part, content: new Blob(pieces) };
      if (part === wanted.at(-1)) return;
      pieces = [];
      filled = 0;
      part++;
    }
  }
}
