// An image's own compressed pixels without what else the file holds: a camera's place, an author, a profile, a rotation.
// Each function returns undefined for a file that it cannot follow to its end.

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

const JPEG = { jfif: 0xe0, adobe: 0xee, scan: 0xda, end: 0xd9 };
const SEQUENTIAL_FRAMES = [0xc0, 0xc1];
const PROGRESSIVE_FRAME = 0xc2;
const HUFFMAN_TABLES = 0xc4;
/** Version 1.1, square pixels, and no thumbnail. */
const JFIF = Buffer.from('ffe000104a46494600010100000100010000', 'hex');
const EMPTY_COMMENT = Buffer.from('fffe0002', 'hex');
const ADOBE_BYTES = 16;

/** Where the next marker starts. It skips a scan's data, its restart markers, and stray bytes. */
function nextMarker(file: Buffer, from: number): number {
  for (let at = file.indexOf(0xff, from); at >= 0 && at + 1 < file.length; at = file.indexOf(0xff, at + 1)) {
    const code = file[at + 1]!;
    if (code >= 0xc0 && code < 0xff && (code < 0xd0 || code > 0xd7)) return at;
  }
  return -1;
}

/** Also undefined for arithmetic coding and other kinds that browsers lack. */
export function strippedJpeg(bytes: Uint8Array): Uint8Array | undefined {
  const file = bufferOf(bytes);
  if (file[0] !== 0xff || file[1] !== 0xd8) return undefined;
  const kept: Buffer[] = [];
  let jfif = false;
  let sequential = false;
  for (let at = nextMarker(file, 2); at >= 0;) {
    const code = file[at + 1]!;
    if (code === JPEG.end) {
      // Some readers skip the first segment unseen, so it must not be the one with the size.
      if (jfif || (kept[0]?.[1] ?? 0) <= PROGRESSIVE_FRAME) kept.unshift(jfif ? JFIF : EMPTY_COMMENT);
      return Buffer.concat([file.subarray(0, 2), ...kept, file.subarray(at, at + 2)]);
    }
    if (at + 4 > file.length) break;
    const end = at + 2 + file.readUInt16BE(at + 2);
    const segment = file.subarray(at, end);
    const label = segment.toString('latin1', 4, 9);
    if (segment.length < 4) break;
    at = nextMarker(file, end);
    if (SEQUENTIAL_FRAMES.includes(code)) sequential = true;
    else if (code < 0xd0 && code !== PROGRESSIVE_FRAME && code !== HUFFMAN_TABLES) break;

    // These two say how the colours are coded.
    if (code === JPEG.jfif && label === 'JFIF\0') jfif = true;
    else if (code === JPEG.adobe && label === 'Adobe' && segment.length >= ADOBE_BYTES)
      kept.push(Buffer.from([0xff, code, 0, ADOBE_BYTES - 2]), segment.subarray(4, ADOBE_BYTES));
    else if (code === JPEG.scan) {
      // A sequential scan holds all 64 coefficients, whatever its last three bytes say.
      const header = sequential ? [segment.subarray(0, -3), Buffer.from([0, 63, 0])] : [segment];
      kept.push(...header, file.subarray(end, at));
    } else if (code < JPEG.jfif) kept.push(segment);
  }
  return undefined;
}

const PNG_SIGNATURE_BYTES = 8;
const PNG_PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];

export function strippedPng(bytes: Uint8Array): Uint8Array | undefined {
  const file = bufferOf(bytes);
  const kept = [file.subarray(0, PNG_SIGNATURE_BYTES)];
  for (let at = PNG_SIGNATURE_BYTES; at + 12 <= file.length;) {
    const type = file.toString('latin1', at + 4, at + 8);
    const end = at + 12 + file.readUInt32BE(at);
    if (PNG_PIXEL_CHUNKS.includes(type)) kept.push(file.subarray(at, end));
    if (type === 'IEND') return end === at + 12 ? Buffer.concat(kept) : undefined;
    at = end;
  }
  return undefined;
}

const RIFF_HEADER_BYTES = 12;
const WEBP_PIXEL_CHUNKS = ['VP8X', 'ALPH', 'VP8 ', 'VP8L'];
const WEBP_ALPHA_FLAG = 0x10;

/** Also undefined for an animation. */
export function strippedWebp(bytes: Uint8Array): Uint8Array | undefined {
  const file = bufferOf(bytes);
  const kept = [file.subarray(0, RIFF_HEADER_BYTES)];
  for (let at = RIFF_HEADER_BYTES; at + 8 <= file.length;) {
    const type = file.toString('latin1', at, at + 4);
    const length = file.readUInt32LE(at + 4);
    const end = at + 8 + length + (length % 2);
    if (WEBP_PIXEL_CHUNKS.includes(type)) kept.push(file.subarray(at, end));
    at = end;
    if (type !== 'VP8 ' && type !== 'VP8L') continue;
    const webp = Buffer.concat(kept);
    webp.writeUInt32LE(webp.length - 8, 4);
    if (webp.toString('latin1', 12, 16) === 'VP8X') webp[20]! &= WEBP_ALPHA_FLAG;
    return webp;
  }
  return undefined;
}

/** Properties by which a browser would show other pixels than Plinth decodes, and one that holds a description. */
const AVIF_UNWANTED = /irot|imir|clap|colr(prof|rICC)|udes/;

/** Boxes point at each other by offset, so `metadata` is overwritten with zeros, not cut out. */
export function strippedAvif(bytes: Uint8Array, metadata: Uint8Array[]): Uint8Array | undefined {
  const file = Buffer.from(bytes);
  for (let at = 0; at < file.length;) {
    if (at + 8 > file.length) return undefined;
    const type = file.toString('latin1', at + 4, at + 8);
    const end = at + (file.readUInt32BE(at) || file.length - at);
    if (end < at + 8 || !['ftyp', 'meta', 'mdat'].includes(type)) return undefined;
    if (type === 'meta' && AVIF_UNWANTED.test(file.toString('latin1', at, end))) return undefined;
    at = end;
  }
  for (const each of metadata) {
    // sharp puts a label of its own before EXIF data.
    const content = bufferOf(each).toString('latin1', 0, 4) === 'Exif' ? each.subarray(6) : each;
    const at = file.indexOf(content);
    if (at < 0) return undefined;
    file.fill(0, at, at + content.length);
  }
  return file;
}
