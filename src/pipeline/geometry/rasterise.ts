/** Called for each pixel whose centre a triangle covers, with the weights of the second and third corner. */
export type Fragment = (pixel: number, triangle: number, second: number, third: number) => void;

export interface Canvas {
  width: number;
  height: number;
  /** Skips triangles that run clockwise on screen, where y points down. */
  cullBack?: boolean;
}

/** Scan-converts triangles whose corners are `points`: x and y in pixels, every `stride` numbers. */
export function rasterise(
  indices: Uint32Array,
  points: Float32Array,
  stride: number,
  { width, height, cullBack }: Canvas,
  fragment: Fragment,
): void {
  for (let triangle = 0; triangle * 3 < indices.length; triangle++) {
    const a = indices[triangle * 3]! * stride;
    const b = indices[triangle * 3 + 1]! * stride;
    const c = indices[triangle * 3 + 2]! * stride;
    const ax = points[a]!;
    const ay = points[a + 1]!;
    const bx = points[b]! - ax;
    const by = points[b + 1]! - ay;
    const cx = points[c]! - ax;
    const cy = points[c + 1]! - ay;
    const area = bx * cy - by * cx;
    if (!area || (cullBack && area > 0)) continue;

    const top = Math.max(0, Math.ceil(ay + Math.min(0, by, cy) - 0.5));
    const bottom = Math.min(height - 1, Math.floor(ay + Math.max(0, by, cy) - 0.5));
    const secondStep = cy / area;
    const thirdStep = -by / area;
    const firstStep = -secondStep - thirdStep;
    for (let y = top; y <= bottom; y++) {
      // The weights at x = 0. Each is linear in x, so the row's span is where all three are positive.
      const dx = 0.5 - ax;
      const dy = y + 0.5 - ay;
      const second = (dx * cy - dy * cx) / area;
      const third = (dy * bx - dx * by) / area;
      const first = 1 - second - third;
      const from = Math.max(0, spanStart(first, firstStep), spanStart(second, secondStep), spanStart(third, thirdStep));
      const to = Math.min(width - 1, spanEnd(first, firstStep), spanEnd(second, secondStep), spanEnd(third, thirdStep));
      for (let x = Math.ceil(from - 1e-6); x <= to + 1e-6; x++)
        fragment(y * width + x, triangle, second + secondStep * x, third + thirdStep * x);
    }
  }
}

const spanStart = (weight: number, step: number): number => (step > 0 ? -weight / step : -Infinity);
const spanEnd = (weight: number, step: number): number => (step < 0 ? -weight / step : Infinity);

/** One channel of a vertex attribute at a point of a triangle. */
export function interpolate(
  values: Float32Array,
  width: number,
  channel: number,
  indices: Uint32Array,
  triangle: number,
  second: number,
  third: number,
): number {
  const first = values[indices[triangle * 3]! * width + channel]!;
  return (
    first +
    (values[indices[triangle * 3 + 1]! * width + channel]! - first) * second +
    (values[indices[triangle * 3 + 2]! * width + channel]! - first) * third
  );
}
