// Pixel work that turns the separate maps of other formats into glTF's.
import { isOpaque, resized, type Pixels } from '../images/pixels';

/** How steep a height map is: its full range rises by this share of the texture's width. */
const BUMP_HEIGHT = 1 / 200;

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

/** Uses the opacity map's alpha if it has any, and otherwise its brightness. */
export async function withOpacity(colour: Pixels | undefined, opacity: Pixels): Promise<Pixels> {
  const channel = isOpaque(opacity) ? 1 : 3;
  const {
    width,
    height,
    data: [colours, opacities],
  } = await sameSize([colour, opacity]);
  const data = colours ? Uint8Array.from(colours) : new Uint8Array(width * height * 4).fill(255);
  for (let at = 0; at < data.length; at += 4) data[at + 3] = opacities![at + channel]!;
  return { data, width, height };
}

/** Whether nearly every pixel is either clear or solid, so that a cut-out draws it well. */
export function isCutOut({ data }: Pixels): boolean {
  let between = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at]! > 16 && data[at]! < 240) between++;
  return between < (data.length / 4) * 0.1;
}

export async function packMetalRough(
  roughness: Pixels | undefined,
  metalness: Pixels | undefined,
  glossy: boolean,
): Promise<Pixels> {
  const {
    width,
    height,
    data: [rough, metal],
  } = await sameSize([roughness, metalness]);
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let at = 0; at < data.length; at += 4) {
    if (rough) data[at + 1] = glossy ? 255 - rough[at + 1]! : rough[at + 1]!;
    if (metal) data[at + 2] = metal[at + 2]!;
  }
  return { data, width, height };
}

/** Exporters put normal maps and height maps in the same slot. A normal map is blue, with red and green near the middle. */
export function isNormalMap({ data }: Pixels): boolean {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at++) sums[at & 3]! += data[at]!;
  const [red, green, blue] = sums.map((sum) => (sum * 4) / data.length) as [number, number, number];
  return blue > Math.max(red, green) + 40 && Math.abs(red - green) < 50;
}

export function normalsOfHeights({ data: heights, width, height }: Pixels, strength: number): Pixels {
  const data = new Uint8ClampedArray(heights.length).fill(255);
  const level = (x: number, y: number): number =>
    heights[(((y + height) % height) * width + ((x + width) % width)) * 4 + 1]!;
  const slope = (strength * BUMP_HEIGHT * width) / 510;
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
