import type { Vector } from '../../../contracts/facts';
import { lookUp, release } from '../../geometry/corners';
import type { Triangles } from '../../geometry/triangles';
import { clamp, toLinear } from '../../images/colour';
import { checkLimit } from '../../limits';
import { damagedFile } from '../../refusal';
import { takeOffset } from '../far-origin';
import { damageMessages } from '../messages';
import { completeNormals, CREASE_DEGREES, meshOfCorners, streamsWithin, type Stream, type Streams } from '../polygons';
import type { Source } from '../source';
import { cutPolygons, type CutPolygons, type Polygons } from '../triangulate';
import { smoothingOf } from './smoothing';
import { arrayOf, child, childrenNamed, lengthOf, textOf, unpack, type FbxRecord } from './tree';

/** The most that three.js supports. */
const MAX_UV_SETS = 4;

export interface Piece {
  /** An index into the model's materials. */
  slot: number;
  mesh: Triangles;
  /** For each vertex, its number in the file. Only a mesh that morphs has it. */
  sources?: Float32Array;
  /** Version 6 names textures on the mesh: an index into the model's textures, by the layer's name. */
  textureSlots: Record<string, number>;
}

export interface Geometry {
  pieces: Piece[];
  uvSetNames: string[];
  /** What was taken out of positions that were far from the origin. */
  offset: Vector;
}

export interface Deformers {
  /** Joints and weights for each vertex, where the mesh has a skin. */
  skinning: (vertices: number) => Record<string, Float32Array> | undefined;
  morphs: boolean;
}

/** Doubles are narrowed at once, since a large mesh's normals take hundreds of megabytes. */
function floatsOf(layer: FbxRecord | undefined, name: string): Float32Array {
  const values = unpack(layer, name);
  const floats = new Float32Array(values);
  release(values);
  return floats;
}

/** `vertices` has the vertex of each triangle corner. */
function picksOf(layer: FbxRecord | undefined, indexName: string, cut: CutPolygons, vertices: Int32Array): Int32Array {
  const mapping = textOf(layer, 'MappingInformationType');
  const places =
    mapping === 'ByPolygonVertex'
      ? cut.corners
      : mapping === 'ByPolygon'
        ? cut.corners.map((_, corner) => cut.polygons[Math.floor(corner / 3)]!)
        : mapping === 'AllSame'
          ? new Int32Array(vertices.length)
          : vertices;
  const indices = textOf(layer, 'ReferenceInformationType').startsWith('Index') ? unpack(layer, indexName) : [];
  const picks = indices.length ? lookUp(indices, places) : places;
  release(indices);
  return picks;
}

function slotsOf(layer: FbxRecord | undefined, name: string): (polygon: number) => number {
  const slots = arrayOf(layer, name);
  const same = textOf(layer, 'MappingInformationType') === 'AllSame';
  return (polygon) => slots[same ? 0 : polygon] ?? slots[0] ?? 0;
}

/** A polygon's piece is its material's slot. Those that are marked as holes have none. */
function polygonsOf(source: Source, record: FbxRecord, vertexCount: number): Polygons {
  const written = unpack(record, 'PolygonVertexIndex');
  const vertices = new Int32Array(written.length);
  const allEnds = new Int32Array(written.length);
  let count = 0;
  for (let at = 0; at < written.length; at++) {
    // A polygon's last vertex is written inverted.
    const vertex = written[at]! < 0 ? -written[at]! - 1 : written[at]!;
    if (!(vertex < vertexCount)) throw damagedFile(source.path, damageMessages.vertexIndex());
    vertices[at] = vertex;
    if (written[at]! >= 0 && at < written.length - 1) continue;
    if (at + 1 - (count && allEnds[count - 1]!) < 3) source.warnLeftOut('linesAndPoints');
    allEnds[count++] = at + 1;
  }
  release(written);
  const slotOf = slotsOf(child(record, 'LayerElementMaterial'), 'Materials');
  const holes = child(record, 'LayerElementHole');
  const marks = arrayOf(holes, 'Hole');
  const same = textOf(holes, 'MappingInformationType') === 'AllSame';
  const ends = allEnds.subarray(0, count);
  const pieces = ends.map((_, polygon) => (marks[same ? 0 : polygon] ? -1 : Math.max(0, slotOf(polygon))));
  const slots = new Set<number>();
  for (const slot of pieces) checkLimit(source.path, 'materials', slots.add(slot).size);
  return { vertices, ends, pieces };
}

/** A polygon of n corners has n - 2 triangles. The declared array sizes are checked first, before anything is unpacked. */
export function trianglesIn({ path }: Source, record: FbxRecord): number {
  checkLimit(path, 'triangles', Math.max(lengthOf(record, 'PolygonVertexIndex') / 3, lengthOf(record, 'Vertices') / 9));
  const ends = unpack(record, 'PolygonVertexIndex');
  let triangles = 0;
  for (let at = 0, corners = 1; at < ends.length; corners = ends[at++]! < 0 ? 1 : corners + 1)
    if (corners > 2) triangles++;
  release(ends);
  return triangles;
}

export function readGeometry(source: Source, record: FbxRecord, { skinning, morphs }: Deformers): Geometry {
  const normalLayer = child(record, 'LayerElementNormal');
  const colourLayer = child(record, 'LayerElementColor');
  const uvLayers = childrenNamed(record, 'LayerElementUV').slice(0, MAX_UV_SETS);
  const textureLayers = record.children.filter(({ name }) => /^LayerElement\w*Textures?$/.test(name));
  // The largest array is unpacked first, while little else takes memory.
  const normals = floatsOf(normalLayer, 'Normals');
  const colours = floatsOf(colourLayer, 'Colors');
  for (let at = 0; at < colours.length; at++) colours[at] = at % 4 === 3 ? 1 : toLinear(clamp(colours[at]!));
  const positions = unpack(record, 'Vertices');
  const vertexCount = Math.floor(positions.length / 3);
  const polygons = polygonsOf(source, record, vertexCount);
  const offset = takeOffset(positions as Float64Array, polygons.vertices);
  const cut = cutPolygons(positions, polygons);
  const picks = lookUp(polygons.vertices, cut.corners);

  const streamOf = (values: Float32Array, layer: FbxRecord | undefined, indexName: string): Stream | undefined =>
    values.length ? { values, picks: picksOf(layer, indexName, cut, picks) } : undefined;
  const POSITION = { values: positions, picks };
  const given = { POSITION, NORMAL: streamOf(normals, normalLayer, 'NormalsIndex') };
  const streams: Streams = {
    POSITION,
    NORMAL: completeNormals(given, CREASE_DEGREES, () => smoothingOf(record, polygons, cut)),
    COLOR_0: streamOf(colours, colourLayer, 'ColorIndex'),
  };
  release(polygons.vertices, polygons.ends, polygons.pieces);
  uvLayers.forEach((layer, set) => {
    streams[`TEXCOORD_${set}`] = streamOf(floatsOf(layer, 'UV'), layer, 'UVIndex') ?? { values: [], picks };
  });
  for (const [semantic, values] of Object.entries(skinning(vertexCount) ?? {})) streams[semantic] = { values, picks };
  // Vertices at one place may part when the mesh morphs, so their numbers keep them from being merged.
  if (morphs) streams.sources = { values: new Int32Array(vertexCount).map((_, vertex) => vertex), picks, width: 1 };

  const pieces = cut.ranges.map((range): Piece => {
    const { indices, attributes: all } = meshOfCorners(streamsWithin(streams, range));
    const { sources, ...attributes } = all;
    const polygon = cut.polygons[range.start / 3]!;
    return {
      slot: range.piece,
      mesh: { indices, attributes: attributes as Triangles['attributes'] },
      sources,
      textureSlots: Object.fromEntries(
        textureLayers.toReversed().map((layer) => [layer.name, slotsOf(layer, 'TextureId')(polygon)]),
      ),
    };
  });
  release(cut.corners, cut.polygons, ...Object.values(streams).flatMap((stream) => [stream?.values, stream?.picks]));
  return { pieces, uvSetNames: uvLayers.map((layer) => textOf(layer, 'Name')), offset };
}
