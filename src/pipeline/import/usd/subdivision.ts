// Blender and Maya export a smooth sofa as the boxy cage that it was modelled with, and leave the rest to the reader.
import { distinctCorners, lookUp, valuesAt, type Stream } from '../../geometry/corners';
import { refined, type Cage } from './catmull-clark';
import { facesOfCorners, type Topology } from './faces';
import type { Numbers } from './layer';
import type { Prim } from './prim';
import { normalsOf } from './primvars';

/** The most triangles that each step may make of a model. Three steps leave a box within about 1% of its smooth shape. */
const STEP_TRIANGLES = [300_000, 100_000, 30_000];
const SETTINGS = ['subdivisionScheme', 'interpolateBoundary', 'creaseIndices'];

export interface Subdivision {
  creaseIndices: Numbers;
  creaseLengths: Numbers;
  creaseSharpnesses: Numbers;
  cornerIndices: Numbers;
  cornerSharpnesses: Numbers;
  pinsCorners: boolean;
}

/** By USD's default every mesh is. One with normals, or of triangles only, comes from a tool that meant no such thing. */
export function isCage(mesh: Prim): boolean {
  const corners = mesh.numbers('faceVertexIndices')?.length ?? 0;
  const faces = mesh.numbers('faceVertexCounts')?.length ?? 0;
  const scheme = mesh.text('subdivisionScheme') ?? 'catmullClark';
  return scheme === 'catmullClark' && corners > faces * 3 && !normalsOf(mesh);
}

/** Only if the file asks for it: a box that was written by hand, with no word about it, is meant as a box. */
export function subdivisionOf(mesh: Prim): Subdivision | undefined {
  if (!isCage(mesh) || !SETTINGS.some((name) => mesh.value(name))) return undefined;
  const numbers = (name: string): Numbers => mesh.numbers(name) ?? [];
  return {
    creaseIndices: numbers('creaseIndices'),
    creaseLengths: numbers('creaseLengths'),
    creaseSharpnesses: numbers('creaseSharpnesses'),
    cornerIndices: numbers('cornerIndices'),
    cornerSharpnesses: numbers('cornerSharpnesses'),
    pinsCorners: mesh.text('interpolateBoundary') !== 'edgeOnly',
  };
}

/** How often a model's cages are subdivided, given their triangles in all. */
export const stepsFor = (triangles: number): number =>
  STEP_TRIANGLES.filter((most, step) => triangles * 4 ** (step + 1) <= most).length;

/** A crease is a chain of edges. There is one sharpness for each chain, or else for each edge. */
function creasesOf({ creaseIndices, creaseLengths, creaseSharpnesses }: Subdivision): Cage['creases'] {
  const creases: Cage['creases'] = [];
  for (let chain = 0, at = 0; chain < creaseLengths.length; chain++, at++) {
    for (let left = creaseLengths[chain]! - 1; left > 0 && at + 1 < creaseIndices.length; left--, at++) {
      const sharpness = creaseSharpnesses[creaseSharpnesses.length === creaseLengths.length ? chain : creases.length];
      creases.push({ from: creaseIndices[at]!, to: creaseIndices[at + 1]!, sharpness: sharpness ?? 0 });
    }
  }
  return creases;
}

/** `carry` takes other values of the cage's corners, such as UVs, to the new corners. Their seams stay in place. */
export function subdivided(
  mesh: Topology,
  subdivision: Subdivision,
  steps: number,
): { topology: Topology; carry: (stream: Required<Stream>) => Stream } {
  const { points, counts, vertices } = mesh;
  const { cornerIndices, cornerSharpnesses, pinsCorners } = subdivision;
  const refine = (cage: Cage, left = steps): Cage => (left ? refine(refined(cage), left - 1) : cage);
  const positions = { values: points, width: 3, picks: vertices };
  const shape = refine({
    ...positions,
    counts,
    creases: creasesOf(subdivision),
    tips: new Map(Array.from(cornerIndices, (vertex, at) => [vertex, cornerSharpnesses[at] ?? 0])),
    pinned: pinsCorners ? 'corners' : 'none',
  });
  const cornerGroups = lookUp(mesh.groups, facesOfCorners(mesh));
  const groups = new Int32Array(shape.counts.length).map((_, face) => cornerGroups[face >> (2 * steps - 2)]!);
  return {
    topology: {
      points: shape.values as Numbers,
      counts: shape.counts as Numbers,
      vertices: shape.picks as Numbers,
      groups,
    },
    carry(stream) {
      const { indices, firsts } = distinctCorners([positions, stream]);
      const values = valuesAt(stream, firsts);
      return refine({
        values,
        width: stream.width,
        counts,
        picks: indices,
        creases: [],
        tips: new Map(),
        pinned: 'border',
      });
    },
  };
}
