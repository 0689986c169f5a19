import { DataUtils } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { baseName } from '../../contracts/files';
import { damagedFile, Refusal, truncatedFile } from '../refusal';
import { panoramaMessages } from './messages';
import { blurred, paint, type Panorama } from './panorama';
import { BRIGHT_STUDIO, studioPanorama } from './studio';

const WIDTH = 512;
const MAX_WIDTH = 8192;
/** How far a picture may be from twice as wide as high. */
const SHAPE_TOLERANCE = 0.05;
const HEADER_BYTES = 65_536;
const EXR_MAGIC = 20_000_630;

type Size = [width: number, height: number];

interface Format {
  loader: typeof EXRLoader | typeof HDRLoader;
  bottomUp: boolean;
  /** As the header declares it. */
  sizeOf(file: Buffer): Size | undefined;
}

const RADIANCE: Format = {
  loader: HDRLoader,
  bottomUp: false,
  sizeOf(file) {
    const lines = file.toString('latin1', 0, HEADER_BYTES).matchAll(/^[^\S\r\n]*-Y\s+(\d+)\s+\+X\s+(\d+)\s*$/gm);
    const [first, second] = [...lines];
    return first && !second ? [Number(first[2]), Number(first[1])] : undefined;
  },
};

const OPEN_EXR: Format = {
  loader: EXRLoader,
  bottomUp: true,
  sizeOf(file) {
    let size: Size | undefined;
    // Each attribute is a name, a type, a length and a value. An empty name ends them.
    for (let at = 8; file[at];) {
      const type = file.indexOf(0, at) + 1;
      const value = file.indexOf(0, type) + 5;
      if (!type || value < type) return undefined;
      const side = (axis: number): number =>
        file.readInt32LE(value + 8 + axis * 4) - file.readInt32LE(value + axis * 4) + 1;
      if (file.toString('latin1', at, type - 1) === 'dataWindow') size = [side(0), side(1)];
      at = value + file.readUInt32LE(value - 4);
    }
    return size;
  },
};

function formatOf(path: string, file: Buffer): Format {
  if (file.toString('latin1', 0, 2) === '#?') return RADIANCE;
  if (file.length > 4 && file.readUInt32LE() === EXR_MAGIC) return OPEN_EXR;
  throw new Refusal(panoramaMessages.unknownFormat({ file: baseName(path) }));
}

function checkSize(path: string, [width, height]: Size): void {
  const file = baseName(path);
  if (width > MAX_WIDTH) throw new Refusal(panoramaMessages.tooWide({ file, width, limit: MAX_WIDTH }));
  if (!(height > 0 && Math.abs(width / height / 2 - 1) <= SHAPE_TOLERANCE))
    throw new Refusal(panoramaMessages.wrongShape({ file, width, height }));
}

/** Each pixel is the mean of those that it covers, so that a small sun keeps its light. */
function resampled(texels: Uint16Array, [width, height]: Size, bottomUp: boolean): Panorama {
  const data = new Float32Array((WIDTH * WIDTH * 3) / 2);
  const span = (at: number, scale: number): [number, number] => {
    const first = Math.floor(at * scale);
    return [first, Math.max(first + 1, Math.floor((at + 1) * scale))];
  };
  for (let pixel = 0; pixel * 3 < data.length; pixel++) {
    const [left, right] = span(pixel % WIDTH, width / WIDTH);
    const [top, bottom] = span(Math.floor(pixel / WIDTH), (height * 2) / WIDTH);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        for (let channel = 0; channel < 3; channel++) {
          const light = DataUtils.fromHalfFloat(texels[((bottomUp ? height - 1 - y : y) * width + x) * 4 + channel]!);
          // Lossy compression leaves some texels negative, and renderers leave some NaN.
          if (light > 0) data[pixel * 3 + channel]! += Math.min(light, 65_504) / (right - left) / (bottom - top);
        }
      }
    }
  }
  return { data, width: WIDTH };
}

function meanLight(panorama: Panorama): number {
  const { data } = paint(8, blurred(panorama, 1));
  return data.reduce((sum, value) => sum + value) / data.length;
}

function decode(path: string, file: Buffer): Panorama {
  const { loader: Loader, bottomUp, sizeOf } = formatOf(path, file);
  try {
    const size = sizeOf(file);
    if (!size) throw damagedFile(path, panoramaMessages.noSize());
    checkSize(path, size);
    const { data } = new Loader().parse(new Uint8Array(file).buffer);
    if (data!.length < size[0] * size[1] * 4) throw truncatedFile(path);
    return resampled(data as Uint16Array, size, bottomUp);
  } catch (error) {
    throw error instanceof Refusal ? error : damagedFile(path, panoramaMessages.unreadablePixels());
  }
}

/** An .hdr or .exr panorama, scaled to a studio's mean light, so that every file gives the same exposure. */
export function readPanorama(path: string, bytes: Uint8Array): Panorama {
  const panorama = decode(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const gain = meanLight(studioPanorama(64, BRIGHT_STUDIO)) / meanLight(panorama);
  if (!Number.isFinite(gain)) throw new Refusal(panoramaMessages.black({ file: baseName(path) }));
  return { ...panorama, data: panorama.data.map((value) => value * gain) };
}
