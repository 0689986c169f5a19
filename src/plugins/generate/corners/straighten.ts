import type { Corners } from '../contract/corners';
import { projectionOf, proportionsOf } from '../contract/perspective';

interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

/** A quick picture of what lies within the corners, `side` pixels long. It takes the nearest pixel for each. */
export function straighten(source: Picture, corners: Corners, side: number): Picture {
  const points = corners.map(([x, y]) => [x * source.width, y * source.height]) as Corners;
  const proportions = proportionsOf(points, [source.width, source.height], [], 0);
  const width = Math.ceil(side * Math.min(1, proportions));
  const height = Math.ceil(side * Math.min(1, 1 / proportions));
  const { across, down, origin } = projectionOf(points);
  const from = new Uint32Array(source.data.buffer);
  const to = new Uint32Array(width * height);
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const u = (column + 0.5) / width;
      const v = (row + 0.5) / height;
      const depth = across[2] * u + down[2] * v + origin[2];
      const x = (across[0] * u + down[0] * v + origin[0]) / depth;
      const y = (across[1] * u + down[1] * v + origin[1]) / depth;
      to[row * width + column] = from[Math.floor(y) * source.width + Math.floor(x)]!;
    }
  return { data: new Uint8ClampedArray(to.buffer), width, height };
}
