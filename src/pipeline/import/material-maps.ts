// Pixel work that turns the separate maps of other formats into glTF's.
import { LINEAR_OF_BYTE, srgbByte } from '../images/colour';
import { mapChannels, resized, type Pixels } from '../images/pixels';

/** How steep a height map is: its full range rises by this share of the texture's width. */
const BUMP_HEIGHT = 1 / 200;

/** A map of one value a pixel. */
export interface Values {
  pixels: Pixels;
  channel: number;
  inverted: boolean;
}

function copyValues({ channel, inverted }: Values, from: Uint8Array, to: Uint8Array, target: number): void {
  const mask = inverted ? 255 : 0;
  for (let at = 0; at < to.length; at += 4) to[at + target] = from[at + channel]! ^ mask;
}

async function sameSize(
  maps: (Pixels | undefined)[],
): Promise<{ width: number; height: number; data: (Uint8Array | undefined)[] }> {
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.max(...maps.map((map) => map?.[side] ?? 1)),
  ) as [number, number];
  return {
    width,
    height,
    data: await Promise.all(maps.map(async (map) => map && (await resized(map, width, height)).data)),
  };
}

export async function withOpacity(colour: Pixels | undefined, opacity: Values): Promise<Pixels> {
  const {
    width,
    height,
    data: [colours, opacities],
  } = await sameSize([colour, opacity.pixels]);
  const data = colours ? Uint8Array.from(colours) : new Uint8Array(width * height * 4).fill(255);
  copyValues(opacity, opacities!, data, 3);
  return { data, width, height };
}

/** Whether nearly every pixel is either clear or solid, so that a cut-out draws it well. */
export function isCutOut({ data }: Pixels): boolean {
  let between = 0;
  let clear = 0;
  for (let at = 3; at < data.length; at += 4) {
    if (data[at]! <= 16) clear++;
    else if (data[at]! < 240) between++;
  }
  // A small pane or a fine weave in a large texture has few pixels in all, but they are no mere edges of holes.
  return between < (data.length / 4) * 0.1 && between <= clear / 2;
}

export async function packMetalRough(roughness: Values | undefined, metalness: Values | undefined): Promise<Pixels> {
  const {
    width,
    height,
    data: [rough, metal],
  } = await sameSize([roughness?.pixels, metalness?.pixels]);
  const data = new Uint8Array(width * height * 4).fill(255);
  if (roughness) copyValues(roughness, rough!, data, 1);
  if (metalness) copyValues(metalness, metal!, data, 2);
  return { data, width, height };
}

export function asGrey(values: Values): Pixels {
  const data = new Uint8Array(values.pixels.data.length).fill(255);
  for (const target of [0, 1, 2]) copyValues(values, values.pixels.data, data, target);
  return { ...values.pixels, data };
}

/** `plain` has one number, or three for a colour. */
export function mixedWith(pixels: Pixels, plain: number[], how: { amount: number; inverted?: boolean; srgb: boolean }) {
  return mapChannels(pixels, (byte, channel) => {
    if (channel === 3) return byte;
    const own = how.srgb ? LINEAR_OF_BYTE[byte]! : byte / 255;
    const value = (how.inverted ? 1 - own : own) * how.amount + (plain[channel] ?? plain[0]!) * (1 - how.amount);
    return how.srgb ? srgbByte(value) : value * 255;
  });
}

/** As in `Oak_Normal_DirectX`, `oak_nor_dx_2k` and `Oak_NormalDX`. A DX elsewhere in a name is part of an article's. */
const DIRECT_X =
  /direct[ _-]?x|(?<=(?:nor(?:m|mal|mals)?|nrm|nml|nm|(?<![a-z])n)[ _.-]?(?:map[ _.-]?)?(?:\d+k[ _.-])?)dx(?![a-z])|dx(?=normal)|(?<![a-z])dx(?=[ _.-]?(?:nor|nrm|n(?![a-z]))|[)\]]?(?:[ _.-]\d+k?)*(?:\.\w+)?$)/gi;
const OPEN_GL = /open[ _-]?gl|(?:nor(?:mal)?|nrm)[ _.-]?gl(?![a-z])/i;

export const isDirectXName = (name: string): boolean => name.search(DIRECT_X) >= 0 && !OPEN_GL.test(name);
/** A map that was turned must lose the name, or it would be turned back when the published file is imported. */
export const openGlName = (name: string): string => name.replace(DIRECT_X, 'OpenGL');

export const withGreenTurned = (normals: Pixels): Pixels =>
  mapChannels(normals, (byte, channel) => (channel === 1 ? 255 - byte : byte));

/** To within the noise of a JPEG. */
export function isGrey({ data }: Pixels): boolean {
  for (let at = 0; at < data.length; at += 4)
    if (Math.abs(data[at]! - data[at + 2]!) + Math.abs(data[at + 1]! - data[at + 2]!) > 24) return false;
  return true;
}

/** Exporters put normal maps and height maps in the same slot. A normal map is blue, with red and green near the middle. */
export function isNormalMap({ data }: Pixels): boolean {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at & 3]! += data[at]!;
  const [red, green, blue] = sums.map((sum) => (sum * 4) / data.length) as [number, number, number];
  if (blue > Math.max(red, green) + 40 && Math.abs(red - green) < 50) return true;
  // One that leans to a side is still of unit length, and not grey.
  const length = Math.hypot(red - 127.5, green - 127.5, blue - 127.5) / 127.5;
  return blue > Math.max(Math.min(red, green) + 40, 180) && Math.abs(length - 1) < 0.1;
}

export function normalsOfHeights({ pixels, channel, inverted }: Values, strength: number): Pixels {
  const { data: heights, width, height } = pixels;
  const data = new Uint8ClampedArray(heights.length).fill(255);
  const level = (x: number, y: number): number =>
    heights[(((y + height) % height) * width + ((x + width) % width)) * 4 + channel]!;
  const slope = ((inverted ? -strength : strength) * BUMP_HEIGHT * width) / 510;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const right = (level(x - 1, y) - level(x + 1, y)) * slope;
      const up = (level(x, y + 1) - level(x, y - 1)) * slope;
      const unit = 127.5 / Math.sqrt(right * right + up * up + 1);
      const at = (y * width + x) * 4;
      data[at] = 127.5 + right * unit;
      data[at + 1] = 127.5 + up * unit;
      data[at + 2] = 127.5 + unit;
    }
  }
  return { data: new Uint8Array(data.buffer), width, height };
}
