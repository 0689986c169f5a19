import type { Vector } from '../../contracts/facts';

/** Light from every direction as linear RGB, top row first, twice as wide as high. Its centre faces +X, as in three.js. */
export interface Panorama {
  data: Float32Array;
  width: number;
}

/** Linear RGB for a unit vector. */
export type LightAlong = (direction: Vector) => number[];

function directionAt(x: number, y: number, width: number): Vector {
  const longitude = ((x + 0.5) / width - 0.5) * 2 * Math.PI;
  const latitude = Math.PI / 2 - ((y + 0.5) / width) * 2 * Math.PI;
  return [Math.cos(latitude) * Math.cos(longitude), Math.sin(latitude), Math.cos(latitude) * Math.sin(longitude)];
}

export function paint(width: number, light: (direction: Vector) => ArrayLike<number>): Panorama {
  const data = new Float32Array((width * width * 3) / 2);
  for (let pixel = 0; pixel * 3 < data.length; pixel++)
    data.set(light(directionAt(pixel % width, Math.floor(pixel / width), width)), pixel * 3);
  return { data, width };
}

function halved({ data, width }: Panorama): Panorama {
  const half = new Float32Array(data.length / 4);
  data.forEach((value, at) => {
    const pixel = Math.floor(at / 3);
    half[((Math.floor(pixel / width) >> 1) * (width / 2) + ((pixel % width) >> 1)) * 3 + (at % 3)]! += value / 4;
  });
  return { data: half, width: width / 2 };
}

/** Writes the bilinear sample along a unit vector into `out`. */
function lookUp({ data, width }: Panorama, x: number, y: number, z: number, out: Float32Array | number[]): void {
  const column = (Math.atan2(z, x) / (2 * Math.PI) + 1.5) * width - 0.5;
  const row = Math.min(
    width / 2 - 1.001,
    Math.max(0, (Math.acos(Math.max(-1, Math.min(1, y))) / (2 * Math.PI)) * width - 0.5),
  );
  const across = column % 1;
  const down = row % 1;
  const left = ((row | 0) * width + ((column | 0) % width)) * 3;
  const right = ((row | 0) * width + (((column | 0) + 1) % width)) * 3;
  for (let channel = 0; channel < 3; channel++) {
    const upper = data[left + channel]! * (1 - across) + data[right + channel]! * across;
    const lower = data[left + width * 3 + channel]! * (1 - across) + data[right + width * 3 + channel]! * across;
    out[channel] = upper + (lower - upper) * down;
  }
}

/** What a surface of this roughness reflects, seen along its normal: the panorama under a GGX lobe. */
export function blurred(source: Panorama, roughness: number): LightAlong {
  if (!roughness) {
    return (direction) => {
      const light = [0, 0, 0];
      lookUp(source, ...direction, light);
      return light;
    };
  }
  const alpha = roughness ** 2;
  let panorama = source;
  while (panorama.width > 32 && panorama.width > 8 / alpha) panorama = halved(panorama);
  const { data, width } = panorama;
  const directions = paint(width, (direction) => direction).data;
  // Beyond this angle the lobe holds next to no light.
  const reach = Math.min(Math.PI / 2, alpha * 14);
  const pixelsOf = (angle: number): number => Math.ceil((angle / (2 * Math.PI)) * width);

  return ([x, y, z]) => {
    const row = pixelsOf(Math.acos(y));
    const column = pixelsOf(Math.atan2(z, x) + 3 * Math.PI);
    const spread = Math.sin(reach) / Math.hypot(x, z);
    const half = spread < 1 ? Math.min(width / 2, pixelsOf(Math.asin(spread)) + 1) : width / 2;
    let red = 0;
    let green = 0;
    let blue = 0;
    let total = 0;
    for (
      let line = Math.max(0, row - pixelsOf(reach) - 1);
      line < Math.min(width / 2, row + pixelsOf(reach) + 1);
      line++
    ) {
      const solidAngle = Math.sin(((line + 0.5) / width) * 2 * Math.PI);
      for (let step = column - half; step < column + half; step++) {
        const at = (line * width + (step % width)) * 3;
        const cosine = x * directions[at]! + y * directions[at + 1]! + z * directions[at + 2]!;
        if (cosine <= 0) continue;
        const weight = (cosine * solidAngle) / (1 + alpha * alpha + (alpha * alpha - 1) * cosine) ** 2;
        red += data[at]! * weight;
        green += data[at + 1]! * weight;
        blue += data[at + 2]! * weight;
        total += weight;
      }
    }
    return [red / total, green / total, blue / total];
  };
}
