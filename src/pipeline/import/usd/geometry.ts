// From a mesh's faces and primvars to triangles.
import type { Vector } from '../../../contracts/facts';
import { lookUp, type Stream } from '../../geometry/corners';
import { sequence, type Triangles } from '../../geometry/triangles';
import { clamp } from '../../images/colour';
import { boundsOfPoints, farOffset } from '../far-origin';
import { completeNormals, CREASE_DEGREES, meshOfCorners, streamsWithin } from '../polygons';
import type { Source } from '../source';
import { checkFaces, cutFaces, groupsOf, type Topology } from './faces';
import type { Numbers } from './layer';
import { usdMessages } from './messages';
import { streamOf, type Primvar } from './primvars';
import { subdivided, type Subdivision } from './subdivision';

/** USD shades a mesh smoothly unless it says otherwise. The edges of a box, and creases, stay sharp. */
const SMOOTH_CREASE_DEGREES = 80;

/** What the material of one group of faces reads. */
export interface Paint {
  uvs: (Primvar | undefined)[];
  colours?: Primvar;
  opacities?: Primvar;
}

export interface MeshData extends Omit<Topology, 'groups'> {
  holes: Numbers;
  isLeftHanded: boolean;
  isSmooth: boolean;
  subdivision?: Subdivision & { steps: number };
  normals?: Primvar;
  subsets: Numbers[];
  /** One for each subset, then one for the other faces. */
  paints: Paint[];
}

export interface Geometry {
  /** One for each of `paints`, if it has faces. */
  pieces: (Triangles | undefined)[];
  /** Where the pieces' origin is. */
  offset: Vector;
}

/** Colours and opacities can vary at different rates. Then each corner gets both. */
function colourStream(colours: Stream | undefined, opacities: Stream | undefined): Stream | undefined {
  if (!opacities) return colours && { ...colours, width: 3 };
  const { length } = opacities.picks;
  const values = new Float32Array(length * 4).fill(1);
  for (let at = 0; at < length; at++) {
    for (let channel = 0; colours && channel < 3; channel++)
      values[at * 4 + channel] = colours.values[colours.picks[at]! * 3 + channel]!;
    values[at * 4 + 3] = opacities.values[opacities.picks[at]!]!;
  }
  return { values, picks: sequence(length) };
}

/** Colours within glTF's range, with an alpha. */
function withFullColours(piece: Triangles): Triangles {
  const { COLOR_0, POSITION } = piece.attributes;
  if (!COLOR_0) return piece;
  const width = (COLOR_0.length * 3) / POSITION.length;
  piece.attributes.COLOR_0 = new Float32Array((POSITION.length / 3) * 4).map((_, at) =>
    at % 4 < width ? clamp(COLOR_0[(at >> 2) * width + (at % 4)]!) : 1,
  );
  return piece;
}

/** `perPoint` are further attributes with a value for each point, such as a skin's weights. */
export function geometryOf(
  source: Source,
  part: string,
  mesh: MeshData,
  perPoint: Record<string, Float32Array> = {},
): Geometry {
  checkFaces(source.path, part, mesh);
  const cage = { ...mesh, groups: groupsOf(mesh.counts.length, mesh.subsets, mesh.holes) };
  const { subdivision } = mesh;
  const smooth =
    subdivision && Iterator.from(mesh.counts).every((count) => count > 2)
      ? subdivided(cage, subdivision, subdivision.steps)
      : undefined;
  const topology = smooth?.topology ?? cage;
  const { points, vertices } = topology;
  const { corners, ranges } = cutFaces(topology, mesh.isLeftHanded);
  const picks = lookUp(vertices, corners);
  const offset = farOffset(boundsOfPoints(points, picks));
  const values = offset.some(Boolean) ? Float32Array.from(points, (value, at) => value - offset[at % 3]!) : points;

  const known = new Map<string, Stream | undefined>();
  const read = (primvar: Primvar | undefined, width: number): Stream | undefined =>
    primvar &&
    known.getOrInsertComputed(`${width} ${primvar.name}`, () => {
      const own = streamOf(primvar, width, cage);
      if (!own) return void source.warn(usdMessages.unfitValues({ name: primvar.name, part }));
      const stream = smooth?.carry(own) ?? own;
      return { values: stream.values, picks: stream.picks === vertices ? picks : lookUp(stream.picks, corners) };
    });
  const POSITION = { values, picks };
  const NORMAL = completeNormals(
    { POSITION, NORMAL: read(mesh.normals, 3) },
    mesh.isSmooth ? SMOOTH_CREASE_DEGREES : CREASE_DEGREES,
  );

  const pieces: Geometry['pieces'] = [];
  for (const range of ranges) {
    const { uvs, colours, opacities } = mesh.paints[range.piece]!;
    const { rgb, alpha, ...streams } = streamsWithin(
      {
        POSITION,
        NORMAL,
        ...Object.fromEntries(uvs.map((primvar, set) => [`TEXCOORD_${set}`, read(primvar, 2)])),
        ...Object.fromEntries(Object.entries(perPoint).map(([semantic, each]) => [semantic, { values: each, picks }])),
        rgb: read(colours, 3),
        alpha: read(opacities, 1),
      },
      range,
    );
    pieces[range.piece] = withFullColours(meshOfCorners({ ...streams, COLOR_0: colourStream(rgb, alpha) }));
  }
  return { pieces, offset };
}
