/** Little is lost with a connection, and a 500 MB file still takes only 120 parts. */
export const PART_BYTES = 4 * 2 ** 20;

/** An empty file has one part too. */
export const countParts = (bytes: number, partBytes = PART_BYTES): number => Math.max(1, Math.ceil(bytes / partBytes));

export const bytesOfPart = (bytes: number, part: number, partBytes = PART_BYTES): number =>
  Math.min(partBytes, bytes - part * partBytes);
