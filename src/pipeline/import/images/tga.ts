import { viewOf } from '../../glb';
import type { Pixels } from '../../images/pixels';

const HEADER_BYTES = 18;
const MAPPED = 1;
const GREY = 3;
const RUN_LENGTH = 8;

/** The size of a Targa image. The format has no signature, so this is undefined unless the header makes sense. */
export function tgaSize(bytes: Uint8Array): { width: number; height: number } | undefined {
  if (
    bytes.length < HEADER_BYTES ||
    bytes[1]! > 1 ||
    ![1, 2, 3, 9, 10, 11].includes(bytes[2]!) ||
    ![8, 15, 16, 24, 32].includes(bytes[16]!)
  )
    return undefined;
  return { width: viewOf(bytes).getUint16(12, true), height: viewOf(bytes).getUint16(14, true) };
}

export function decodeTga(bytes: Uint8Array): Pixels {
  const view = viewOf(bytes);
  const { width, height } = tgaSize(bytes)!;
  const kind = bytes[2]! & 7;
  const stride = Math.ceil(bytes[16]! / 8);
  const descriptor = bytes[17]!;
  const paletteStart = HEADER_BYTES + bytes[0]!;
  const paletteStride = Math.ceil(bytes[7]! / 8);
  const data = new Uint8Array(width * height * 4);

  const put = (from: number, size: number, to: number): void => {
    const packed = size === 2 && kind !== GREY ? view.getUint16(from, true) : -1;
    for (let channel = 0; channel < 3; channel++) {
      data[to + channel] =
        packed >= 0
          ? (((packed >> (10 - channel * 5)) & 31) * 255) / 31
          : view.getUint8(size < 3 ? from : from + 2 - channel);
    }
    data[to + 3] = size === 4 || (size === 2 && kind === GREY) ? view.getUint8(from + size - 1) : 255;
  };

  let at = paletteStart + (bytes[1] ? view.getUint16(5, true) * paletteStride : 0);
  for (let pixel = 0; pixel < width * height;) {
    const packet = bytes[2]! & RUN_LENGTH ? view.getUint8(at++) : 0;
    for (let left = (packet & 127) + 1; left > 0 && pixel < width * height; left--, pixel++) {
      const x = descriptor & 16 ? width - 1 - (pixel % width) : pixel % width;
      const y = descriptor & 32 ? Math.floor(pixel / width) : height - 1 - Math.floor(pixel / width);
      if (kind === MAPPED)
        put(
          paletteStart +
            ((stride > 1 ? view.getUint16(at, true) : view.getUint8(at)) - view.getUint16(3, true)) * paletteStride,
          paletteStride,
          (y * width + x) * 4,
        );
      else put(at, stride, (y * width + x) * 4);
      if (packet < 128 || left === 1) at += stride;
    }
  }
  return { data, width, height };
}
