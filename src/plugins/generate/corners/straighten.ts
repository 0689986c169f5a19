import type { Corners } from '../contract/corners';

interface Picture {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

/** A quick picture of what lies within the corners, `side` pixels long. It takes the nearest pixel for each. */
export function straighten(source: Picture, corners: Corners, side: number): Picture {
  const points = corners.map(([x, y]) => [x * source.width, y * source.height]) as Corners;
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = points;
  const across = Math.hypot(x1 - x0, y1 - y0) + Math.hypot(x2 - x3, y2 - y3);
  const down = Math.hypot(x3 - x0, y3 - y0) + Math.hypot(x2 - x1, y2 - y1);
  const width = Math.ceil((side * across) / Math.max(across, down));
  const height = Math.ceil((side * down) / Math.max(across, down));

  // The projective map from the unit square to the corners.
  const divisor = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = ((x0 - x1 + x2 - x3) * (y3 - y2) - (x3 - x2) * (y0 - y1 + y2 - y3)) / divisor;
  const h = ((x1 - x2) * (y0 - y1 + y2 - y3) - (x0 - x1 + x2 - x3) * (y1 - y2)) / divisor;
  const from = new Uint32Array(source.data.buffer);
  const to = new Uint32Array(width * height);
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const u = (column + 0.5) / width;
      const v = (row + 0.5) / height;
      const depth = g * u + h * v + 1;
      const x = ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / depth;
      const y = ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / depth;
      to[row * width + column] = from[Math.floor(y) * source.width + Math.floor(x)]!;
    }
  return { data: new Uint8ClampedArray(to.buffer), width, height };
}
