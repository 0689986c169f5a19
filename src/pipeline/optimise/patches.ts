import { boundsOf, sizeOf } from '../geometry/surfaces';
import type { Triangles } from '../geometry/triangles';

const BINS = 1024;

/** Cuts across the longest side, with about half of the triangles on either side. */
function halves({ indices, attributes }: Triangles): Uint32Array[] {
  const bounds = boundsOf([{ indices, attributes }]);
  const size = sizeOf(bounds);
  const axis = size.indexOf(Math.max(...size));
  const { POSITION } = attributes;
  const low = bounds.min[axis]!;
  const scale = (BINS - 1) / (size[axis] || 1);
  const bins = new Uint16Array(indices.length / 3);
  const starts = new Uint32Array(BINS + 1);
  for (let triangle = 0; triangle < bins.length; triangle++) {
    let sum = 0;
    for (let corner = 0; corner < 3; corner++) sum += POSITION[indices[triangle * 3 + corner]! * 3 + axis]!;
    bins[triangle] = Math.max(0, (sum / 3 - low) * scale);
    starts[bins[triangle]! + 1]!++;
  }
  for (let bin = 1; bin <= BINS; bin++) starts[bin]! += starts[bin - 1]!;
  const between = starts.find((start) => start * 2 >= bins.length)!;
  // A crowded bin is cut through.
  const cut = between < bins.length * 0.75 ? between : bins.length >> 1;
  const sorted = new Uint32Array(indices.length);
  for (let triangle = 0; triangle < bins.length; triangle++) {
    const to = starts[bins[triangle]!]!++ * 3;
    for (let corner = 0; corner < 3; corner++) sorted[to + corner] = indices[triangle * 3 + corner]!;
  }
  return [sorted.subarray(0, cut * 3), sorted.subarray(cut * 3)];
}

/** A mesh's triangles in compact patches of at most `maxTriangles`. Each indexes the mesh's own vertices. */
export function* patchesOf(mesh: Triangles, maxTriangles: number): Generator<Uint32Array> {
  if (mesh.indices.length <= maxTriangles * 3) return yield mesh.indices;
  for (const indices of halves(mesh)) yield* patchesOf({ indices, attributes: mesh.attributes }, maxTriangles);
}
