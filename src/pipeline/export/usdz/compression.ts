// The two codings in a crate file: LZ4 blocks, and integers as small differences.
import { viewOf } from '../../glb';

const MIN_MATCH = 4;
const MAX_DISTANCE = 65535;
/** LZ4 ends on five literal bytes, and starts no match in the last twelve. */
const END_LITERALS = 5;
const END_MARGIN = 12;
const HASH_BITS = 14;

/** One LZ4 block, after the zero byte that tells OpenUSD that there is a single chunk. */
export function compressBytes(input: Uint8Array): Uint8Array {
  const output = new Uint8Array(input.length + Math.ceil(input.length / 255) + 17);
  const view = viewOf(input);
  const seen = new Int32Array(1 << HASH_BITS).fill(-1);
  let written = 1;
  let literalsFrom = 0;

  const writeLength = (length: number): void => {
    if (length < 15) return;
    let rest = length - 15;
    for (; rest >= 255; rest -= 255) output[written++] = 255;
    output[written++] = rest;
  };
  const writeLiterals = (end: number, matchLength: number): void => {
    output[written++] = (Math.min(15, end - literalsFrom) << 4) | Math.min(15, matchLength);
    writeLength(end - literalsFrom);
    output.set(input.subarray(literalsFrom, end), written);
    written += end - literalsFrom;
  };

  for (let at = 0; at + END_MARGIN < input.length;) {
    const word = view.getInt32(at, true);
    const slot = Math.imul(word, 0x9e3779b1) >>> (32 - HASH_BITS);
    const earlier = seen[slot]!;
    seen[slot] = at;
    if (earlier < 0 || at - earlier > MAX_DISTANCE || view.getInt32(earlier, true) !== word) {
      at++;
      continue;
    }
    let length = MIN_MATCH;
    while (at + length < input.length - END_LITERALS && input[earlier + length] === input[at + length]) length++;
    writeLiterals(at, length - MIN_MATCH);
    output[written++] = (at - earlier) & 255;
    output[written++] = (at - earlier) >> 8;
    writeLength(length - MIN_MATCH);
    literalsFrom = at += length;
  }
  writeLiterals(input.length, 0);
  return output.subarray(0, written);
}

/** The commonest difference, two bits for each integer that say how wide its difference is, then the differences. */
export function compressIntegers(integers: ArrayLike<number>): Uint8Array {
  const differences = Int32Array.from(integers, (value, at) => value - (integers[at - 1] ?? 0));
  const counts = new Map<number, number>();
  let commonest = 0;
  for (const difference of differences) {
    counts.set(difference, (counts.get(difference) ?? 0) + 1);
    if (counts.get(difference)! > (counts.get(commonest) ?? 0)) commonest = difference;
  }

  let written = 4 + Math.ceil(differences.length / 4);
  const coded = new Uint8Array(written + differences.length * 4);
  const view = viewOf(coded);
  view.setInt32(0, commonest, true);
  differences.forEach((difference, at) => {
    if (difference === commonest) return;
    const code = difference === (difference << 24) >> 24 ? 1 : difference === (difference << 16) >> 16 ? 2 : 3;
    coded[4 + (at >> 2)]! |= code << ((at & 3) * 2);
    for (let byte = 0; byte < 2 ** (code - 1); byte++) coded[written++] = difference >> (byte * 8);
  });
  return compressBytes(coded.subarray(0, written));
}
