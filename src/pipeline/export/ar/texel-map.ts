// Where each pixel of a new texture lies on a mesh, so that other textures and vertex colours can be drawn into it.
import { rasterise } from '../../geometry/rasterise';
import { unweld, type Triangles } from '../../geometry/triangles';

import { uvArea } from '../../images/sampling';

export interface TexelMap {
  side: number;
  /** For each pixel its triangle, or -1, and the weights of that triangle's second and third corner. */
  triangles: Int32Array;
  weights: Float32Array;
}

const OVERLAP_PROBE_SIDE = 256;
const OVERLAP_ALLOWED = 0.02;
/** Filtering reads this far past the edge of a UV island. */
const BLEED_PIXELS = 4;
const LEAST_CELL = 3;

const blank = (side: number): TexelMap => ({
  side,
  triangles: new Int32Array(side * side).fill(-1),
  weights: new Float32Array(side * side * 2),
});

/** Whether the UVs have no overlaps. */
export function isUnwrapped({ indices }: Triangles, uvs: Float32Array): boolean {
  if (
    indices.some((vertex) => Math.max(Math.abs(uvs[vertex * 2]! - 0.5), Math.abs(uvs[vertex * 2 + 1]! - 0.5)) > 0.502)
  )
    return false;
  let summed = 0;
  let collapsed = 0;
  for (let triangle = 0; triangle * 3 < indices.length; triangle++) {
    const area = Math.abs(uvArea(indices, uvs, triangle)) / 2;
    summed += area;
    if (!area) collapsed++;
  }
  if (summed > 1.1 || summed < 0.02 || collapsed * 3 > indices.length * 0.1) return false;
  const side = OVERLAP_PROBE_SIDE;
  const covered = new Uint8Array(side * side);
  let fragments = 0;
  let repeats = 0;
  // Shifted a little, so that edges along the pixel grid or its diagonal are not counted twice.
  rasterise(
    indices,
    uvs.map((value, at) => value * side + (at % 2 ? 0.13 : 0.29)),
    2,
    { width: side, height: side },
    (pixel) => {
      fragments++;
      repeats += covered[pixel]!;
      covered[pixel] = 1;
    },
  );
  return repeats <= fragments * OVERLAP_ALLOWED;
}

export function mapUnwrapped({ indices }: Triangles, uvs: Float32Array, side: number): TexelMap {
  const map = blank(side);
  const { triangles, weights } = map;
  rasterise(
    indices,
    uvs.map((value) => value * side),
    2,
    { width: side, height: side },
    (pixel, triangle, second, third) => {
      triangles[pixel] = triangle;
      weights[pixel * 2] = second;
      weights[pixel * 2 + 1] = third;
    },
  );
  const steps = [-1, 1, -side, side];
  for (let pass = 0; pass < BLEED_PIXELS; pass++) {
    const before = triangles.slice();
    for (let pixel = 0; pixel < before.length; pixel++) {
      for (let at = 0; at < 4 && triangles[pixel]! < 0; at++) {
        const from = pixel + steps[at]!;
        if (from < 0 || from >= before.length || before[from]! < 0) continue;
        triangles[pixel] = before[from]!;
        weights.copyWithin(pixel * 2, from * 2, from * 2 + 2);
      }
    }
  }
  return map;
}

/** Triangles along a Z-order curve through space, so that neighbours in the atlas look alike when they blur together. */
function spatialOrder({ indices, attributes: { POSITION } }: Triangles): Uint32Array {
  let low = Infinity;
  let high = -Infinity;
  for (const value of POSITION) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  const codes = Uint32Array.from({ length: indices.length / 3 }, (_, triangle) => {
    let code = 0;
    for (let axis = 0; axis < 3; axis++) {
      const cell = ((POSITION[indices[triangle * 3]! * 3 + axis]! - low) / (high - low || 1)) * 1023;
      for (let bit = 0; bit < 10; bit++) code |= ((cell >> bit) & 1) << (bit * 3 + axis);
    }
    return code;
  });
  return codes.map((_, triangle) => triangle).toSorted((a, b) => codes[a]! - codes[b]! || a - b);
}

/** The cells of a square grid along a Z-order curve. */
function* gridCells(perRow: number): Generator<[number, number]> {
  for (let code = 0; ; code++) {
    let x = 0;
    let y = 0;
    for (let bit = 0; code >> (bit * 2); bit++) {
      x = x | (((code >> (bit * 2)) & 1) << bit);
      y = y | (((code >> (bit * 2 + 1)) & 1) << bit);
    }
    if (x < perRow && y < perRow) yield [x, y];
  }
}

/** Gives each triangle a square of its own, `wantedCell` pixels wide where that fits. It works for any mesh. */
export function mapAtlas<T extends Triangles>(
  source: T,
  wantedCell: number,
  maxSide: number,
): { mesh: T; uvs: Float32Array; map: TexelMap } {
  const mesh = unweld(source);
  const perRow = Math.ceil(Math.sqrt(mesh.indices.length / 3));
  const sideFor = (cell: number): number => 2 ** Math.ceil(Math.log2(perRow * cell));
  const side = Math.max(sideFor(LEAST_CELL), Math.min(maxSide, sideFor(wantedCell)));
  const cell = Math.floor(side / perRow);
  const inset = 0.5 + Math.floor(cell / 8);
  const leg = cell - 2 * inset;
  const map = blank(side);
  const uvs = new Float32Array(mesh.indices.length * 2);
  const cells = gridCells(perRow);
  for (const triangle of spatialOrder(mesh)) {
    const [left, top] = (cells.next().value as number[]).map((place) => place * cell) as [number, number];
    uvs.set(
      [0, 0, leg, 0, 0, leg].map((offset, at) => ((at % 2 ? top : left) + inset + offset) / side),
      triangle * 6,
    );
    for (let y = 0; y < cell; y++) {
      for (let x = 0; x < cell; x++) {
        const pixel = (top + y) * side + left + x;
        const second = (x + 0.5 - inset) / leg;
        const third = (y + 0.5 - inset) / leg;
        // Extrapolate just past the long edge, which keeps filtering exact, and clamp further out.
        const shrink = Math.min(1, (1 + 1.5 / leg) / Math.max(second + third, 1e-6));
        map.triangles[pixel] = triangle;
        map.weights[pixel * 2] = Math.max(0, second) * shrink;
        map.weights[pixel * 2 + 1] = Math.max(0, third) * shrink;
      }
    }
  }
  return { mesh, uvs, map };
}
