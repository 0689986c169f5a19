// A zip's list of its files. fflate reads it too, but then inflates an entry to its end, whatever size it declares.
const END = 0x06054b50;
const END_64_LOCATOR = 0x07064b50;
const ENTRY = 0x02014b50;
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 65_535;
const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED = 1;
/** In place of a size or an offset that the zip64 field holds. */
const SEE_ZIP_64 = 0xffffffff;

export interface ZipEntry {
  name: Uint8Array;
  /** Once unpacked, as declared. */
  size: number;
  deflated: boolean;
  /** As it lies in the zip. Throws when it is locked, or packed in another way. */
  content(): Uint8Array;
}

/** Throws for a zip that is damaged or cut short. */
export function* entriesOf(bytes: Uint8Array): Generator<ZipEntry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (at: number): number => view.getUint16(at, true);
  const word = (at: number): number => view.getUint32(at, true);
  const long = (at: number): number => Number(view.getBigUint64(at, true));

  let end = bytes.length - END_BYTES;
  while (word(end) !== END) if (bytes.length - --end > END_BYTES + MAX_COMMENT_BYTES) throw new Error('No directory');
  const end64 = end >= 20 && word(end - 20) === END_64_LOCATOR ? long(end - 12) : undefined;
  let [left, at] = end64 === undefined ? [short(end + 10), word(end + 16)] : [long(end64 + 32), long(end64 + 48)];

  for (; left > 0; left--) {
    if (word(at) !== ENTRY) throw new Error('No entry');
    const flags = short(at + 8);
    const method = short(at + 10);
    const extras = at + 46 + short(at + 28);
    const extrasEnd = extras + short(at + 30);
    let wide = extras;
    while (wide + 4 <= extrasEnd && short(wide) !== 1) wide += 4 + short(wide + 2);
    const [size, packed, header] = [24, 20, 42].map((field) =>
      word(at + field) === SEE_ZIP_64 ? long((wide += 8) - 4) : word(at + field),
    ) as [number, number, number];
    yield {
      name: bytes.subarray(at + 46, extras),
      size,
      deflated: method === DEFLATED,
      content() {
        const start = header + 30 + short(header + 26) + short(header + 28);
        if (flags & ENCRYPTED || ![STORED, DEFLATED].includes(method) || start + packed > bytes.length)
          throw new Error('No content');
        return bytes.subarray(start, start + packed);
      },
    };
    at = extrasEnd + short(at + 32);
  }
}
