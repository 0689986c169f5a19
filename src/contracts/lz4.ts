/** A byte of LZ4 unpacks to at most this many. */
export const MAX_RATIO = 255;
const MIN_MATCH = 4;
/** Shorter runs are quicker to copy in a loop. */
const LONG_RUN = 32;

/** Unpacks one LZ4 block. It returns how many bytes it wrote, or nothing if the block is not valid. */
export function unpackBlock(input: Uint8Array, output: Uint8Array): number | undefined {
  let read = 0;
  let written = 0;
  const lengthFrom = (first: number): number => {
    let length = first;
    for (let more = first === 15; more && read < input.length; more = input[read++] === 255) length += input[read]!;
    return length;
  };
  while (read < input.length) {
    const token = input[read++]!;
    const literals = lengthFrom(token >> 4);
    if (read + literals > input.length || written + literals > output.length) return undefined;
    if (literals > LONG_RUN) output.set(input.subarray(read, read + literals), written);
    else for (let at = 0; at < literals; at++) output[written + at] = input[read + at]!;
    read += literals;
    written += literals;
    if (read === input.length) break;

    const distance = input[read++]! | (input[read++]! << 8);
    const end = written + lengthFrom(token & 15) + MIN_MATCH;
    if (!distance || distance > written || end > output.length) return undefined;
    for (; written < end; written++) output[written] = output[written - distance]!;
  }
  return written;
}
