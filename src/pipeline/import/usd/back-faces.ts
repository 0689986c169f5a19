// Quick Look draws front faces only, so Plinth writes the back of a two-sided `Part` as a mesh `PartBack`.
import { boundMaterial } from './binding';
import type { Part } from './parts';
import type { Prim } from './prim';

function trianglesOf(mesh: Prim) {
  const points = mesh.numbers('points') ?? [];
  const vertices = mesh.numbers('faceVertexIndices') ?? [];
  return {
    length: vertices.length === (mesh.numbers('faceVertexCounts')?.length ?? 0) * 3 ? vertices.length : 0,
    at: (corner: number, axis: number): number | undefined => points[vertices[corner]! * 3 + axis],
  };
}

/** Whether each triangle of `back` is one of `front` turned over, in the same order. */
function isBackOf(front: Prim, back: Prim): boolean {
  if (boundMaterial(front) !== boundMaterial(back)) return false;
  const fronts = trianglesOf(front);
  const backs = trianglesOf(back);
  let matched = 0;
  for (let first = 0; first < fronts.length && matched < backs.length; first += 3) {
    let same = true;
    for (let at = 0; same && at < 9; at++)
      same =
        fronts.at(first + (at % 3), Math.floor(at / 3)) ===
        backs.at(matched + ((3 - (at % 3)) % 3), Math.floor(at / 3));
    if (same) matched += 3;
  }
  return matched > 0 && matched === backs.length;
}

/** The parts without such backs, and the fronts that had one. */
export function withoutBacks(parts: Part[]): { kept: Part[]; twoSided: Set<Part> } {
  const isPlain = ({ prim, transform, children }: Part): boolean =>
    prim.type === 'Mesh' && !transform.cost && !children.length;
  const twoSided = new Set(
    parts.filter((front, at) => {
      const back = parts[at + 1];
      return (
        back?.prim.name === `${front.prim.name}Back` &&
        isPlain(front) &&
        isPlain(back) &&
        isBackOf(front.prim, back.prim)
      );
    }),
  );
  return { kept: parts.filter((_, at) => !twoSided.has(parts[at - 1]!)), twoSided };
}
