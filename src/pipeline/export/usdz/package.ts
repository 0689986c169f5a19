import { zipSync, type Zippable } from 'fflate';

const LOCAL_HEADER_BYTES = 30;
const EXTRA_HEADER_BYTES = 4;
const ALIGNMENT = 64;
/** The id of the extra field that OpenUSD pads with. */
const PADDING_FIELD = 0x1986;
/** Fixed, and in local time as zip stores it, so that the same input gives the same bytes anywhere. */
const TIMESTAMP = new Date(2020, 0, 1);

/** A USDZ: a zip with no compression, the root layer first, and each file's data on a 64-byte boundary. */
export function packUsdz(files: readonly (readonly [name: string, content: Uint8Array])[]): Uint8Array {
  const entries: Zippable = {};
  let length = 0;
  for (const [name, content] of files) {
    length += LOCAL_HEADER_BYTES + name.length + EXTRA_HEADER_BYTES;
    const padding = -length & (ALIGNMENT - 1);
    entries[name] = [content, { extra: { [PADDING_FIELD]: new Uint8Array(padding) } }];
    length += padding + content.length;
  }
  return zipSync(entries, { level: 0, mtime: TIMESTAMP });
}
