import type { Triangles } from '../../geometry/triangles';
import { clamp, toLinear } from '../../images/colour';
import { checkLimit } from '../../limits';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { meshOfCorners, triangulate, type Stream } from '../polygons';
import type { Source } from '../source';
import { arrayOf, child, childrenNamed, lengthOf, textOf, type FbxRecord } from './tree';

/** The most that three.js supports. */
const MAX_UV_SETS = 4;

export interface Piece {
  /** An index into the model's materials. */
  slot: number;
  mesh: Triangles;
  /** Version 6 names textures on the mesh: an index into the model's textures, by the layer's name. */
  textureSlots: Record<string, number>;
}

export interface Geometry {
  pieces: Piece[];
  uvSetNames: string[];
}

/** For each triangle corner: its vertex, its place among the polygons' corners, and its polygon. */
type Corners = Record<'vertex' | 'corner' | 'polygon', number[]>;

function streamOf(layer: FbxRecord | undefined, name: string, indexName: string, corners: Corners): Stream | undefined {
  const values = arrayOf(layer, name);
  if (!values.length) return undefined;
  const mapping = textOf(layer, 'MappingInformationType');
  const places =
    mapping === 'ByPolygonVertex'
      ? corners.corner
      : mapping === 'ByPolygon'
        ? corners.polygon
        : mapping === 'AllSame'
          ? corners.vertex.map(() => 0)
          : corners.vertex;
  const indices = textOf(layer, 'ReferenceInformationType').startsWith('Index') ? arrayOf(layer, indexName) : [];
  return { values, picks: indices.length ? places.map((at) => indices[at] ?? -1) : places };
}

function slotsOf(layer: FbxRecord | undefined, name: string): (polygon: number) => number {
  const slots = arrayOf(layer, name);
  const same = textOf(layer, 'MappingInformationType') === 'AllSame';
  return (polygon) => slots[same ? 0 : polygon] ?? slots[0] ?? 0;
}

function cornersBySlot({ path }: Source, record: FbxRecord, positions: ArrayLike<number>): Map<number, Corners> {
  const ends = arrayOf(record, 'PolygonVertexIndex');
  const slotOf = slotsOf(child(record, 'LayerElementMaterial'), 'Materials');
  const slots = new Map<number, Corners>();
  let polygon: number = 0;
  let vertices: number[] = [];
  for (let at = 0; at < ends.length; at++) {
    // A polygon's last vertex is written inverted.
    const vertex = ends[at]! < 0 ? ~ends[at]! : ends[at]!;
    if (!(vertex * 3 + 2 < positions.length)) throw damagedFile(path, damageMessages.vertexIndex());
    vertices.push(vertex);
    if (ends[at]! >= 0 && at < ends.length - 1) continue;
    const slot = Math.max(0, slotOf(polygon));
    if (!slots.has(slot)) checkLimit(path, 'materials', slots.set(slot, { vertex: [], corner: [], polygon: [] }).size);
    const corners = slots.get(slot)!;
    for (const corner of triangulate(positions, vertices)) {
      corners.vertex.push(vertices[corner]!);
      corners.corner.push(at + 1 - vertices.length + corner);
      corners.polygon.push(polygon);
    }
    polygon = polygon + 1;
    vertices = [];
  }
  return slots;
}

/** A polygon of n corners has n - 2 triangles. The declared array sizes are checked first, before anything is unpacked. */
export function trianglesIn({ path }: Source, record: FbxRecord): number {
  checkLimit(path, 'triangles', Math.max(lengthOf(record, 'PolygonVertexIndex') / 3, lengthOf(record, 'Vertices') / 9));
  const ends = arrayOf(record, 'PolygonVertexIndex');
  let triangles = 0;
  for (let at = 0, corners = 1; at < ends.length; corners = ends[at++]! < 0 ? 1 : corners + 1)
    if (corners > 2) triangles++;
  return triangles;
}

/** `skinning` holds joints and weights for each vertex, where the mesh has a skin. */
export function readGeometry(
  source: Source,
  record: FbxRecord,
  skinning: (vertices: number) => Record<string, Float32Array> | undefined,
): Geometry {
  const positions = arrayOf(record, 'Vertices');
  const uvLayers = childrenNamed(record, 'LayerElementUV').slice(0, MAX_UV_SETS);
  const textureLayers = record.children.filter(({ name }) => /^LayerElement\w*Textures?$/.test(name));
  const influences = Object.entries(skinning(positions.length / 3) ?? {});

  const linearColours = Float32Array.from(arrayOf(child(record, 'LayerElementColor'), 'Colors'), (value, at) =>
    at % 4 === 3 ? 1 : toLinear(clamp(value)),
  );

  const pieces = [...cornersBySlot(source, record, positions)]
    .filter(([, { vertex }]) => vertex.length)
    .map(([slot, corners]): Piece => {
      const colours = streamOf(child(record, 'LayerElementColor'), 'Colors', 'ColorIndex', corners);
      const mesh = meshOfCorners({
        POSITION: { values: positions, picks: corners.vertex },
        NORMAL: streamOf(child(record, 'LayerElementNormal'), 'Normals', 'NormalsIndex', corners),
        COLOR_0: colours && { ...colours, values: linearColours },
        ...Object.fromEntries(
          uvLayers.map((layer, set) => [
            `TEXCOORD_${set}`,
            streamOf(layer, 'UV', 'UVIndex', corners) ?? { values: [], picks: corners.vertex },
          ]),
        ),
        ...Object.fromEntries(influences.map(([semantic, values]) => [semantic, { values, picks: corners.vertex }])),
      });
      return {
        slot,
        mesh,
        textureSlots: Object.fromEntries(
          textureLayers.toReversed().map((layer) => [layer.name, slotsOf(layer, 'TextureId')(corners.polygon[0]!)]),
        ),
      };
    });
  return { pieces, uvSetNames: uvLayers.map((layer) => textOf(layer, 'Name')) };
}
