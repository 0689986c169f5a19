/** A file of which any stretch can be read, so that a zip need not be in memory. */
export interface RangedFile {
  size: number;
  /** Up to `end`, which is not included. */
  read(start: number, end: number): Promise<Uint8Array>;
}

export function rangesOf(content: Blob | Uint8Array): RangedFile {
  return content instanceof Blob
    ? { size: content.size, read: async (start, end) => new Uint8Array(await content.slice(start, end).arrayBuffer()) }
    : { size: content.length, read: async (start, end) => new Uint8Array(content.subarray(start, end)) };
}
