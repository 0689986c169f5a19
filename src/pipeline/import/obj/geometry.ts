import type { Vector } from '../../../contracts/facts';
import { lookUp, release, type Stream } from '../../geometry/corners';
import type { Smoothing } from '../../geometry/smooth-normals';
import { checkLimit } from '../../limits';
import { takeOffset } from '../far-origin';
import { completeNormals, CREASE_DEGREES, streamsWithin, type Streams } from '../polygons';
import type { Source } from '../source';
import { cutPolygons } from '../triangulate';
import type { ParsedObj } from './parse-obj';

/** The triangles of one part in one material. */
export interface Piece {
  part: string;
  material: string;
  streams: Streams;
}

type Names = Omit<Piece, 'streams'>;

/** Parts are the file's objects, or its groups if it has none. */
function piecesOfFaces({ path }: Source, { runs, hasObjects, faces }: ParsedObj): [Int32Array, Names[]] {
  const pieces = new Int32Array(faces.ends.length);
  const names: Names[] = [];
  const parts = new Map<string, Map<string, number>>();
  runs.forEach(({ object, group, material, firstFace }, at) => {
    const part = hasObjects ? object : group;
    const piece = parts
      .getOrInsertComputed(part, () => new Map())
      .getOrInsertComputed(material, () => names.push({ part, material }) - 1);
    checkLimit(path, 'nodes', parts.size);
    checkLimit(path, 'pieces', names.length);
    pieces.fill(piece, firstFace, runs[at + 1]?.firstFace);
  });
  return [pieces, names];
}

/** `offset` was taken out of the positions. `free` releases the memory that the pieces' streams share. */
export function readPieces(source: Source, obj: ParsedObj): { pieces: Piece[]; offset: Vector; free: () => void } {
  const { positions, faces } = obj;
  const [pieceOfFace, names] = piecesOfFaces(source, obj);
  const vertices = faces.corners[0].array;
  const offset = takeOffset(positions, vertices);
  const cut = cutPolygons(positions, { vertices, ends: faces.ends.array, pieces: pieceOfFace });
  const streamOf = (values: Stream['values'], list: number): Stream | undefined => {
    const { array: numbers } = faces.corners[list]!;
    const stream =
      !list || (values.length && numbers.length) ? { values, picks: lookUp(numbers, cut.corners) } : undefined;
    release(numbers);
    return stream;
  };
  const POSITION = streamOf(positions, 0)!;
  const TEXCOORD_0 = streamOf(obj.uvs, 1);
  const NORMAL = streamOf(obj.normals, 2);
  release(cut.corners, pieceOfFace);

  /** Parts that only touch do not blend. Those that share vertices are one surface, as ZBrush's groups are. */
  function smoothing(): Smoothing {
    const owners = new Int32Array(positions.length / 3);
    const numbers = new Map<string, number>();
    for (const { piece, start, end } of cut.ranges) {
      const owner = numbers.getOrInsert(names[piece]!.part, numbers.size);
      for (let corner = start; corner < end; corner++) owners[POSITION.picks[corner]!] = owner;
    }
    const islands = numbers.size > 1 ? { values: owners, picks: POSITION.picks } : undefined;
    return { groups: lookUp(obj.smoothing, cut.polygons), islands };
  }
  const streams = { POSITION, TEXCOORD_0, NORMAL: completeNormals({ POSITION, NORMAL }, CREASE_DEGREES, smoothing) };
  const pieces = cut.ranges.map((range) => {
    const own = streamsWithin(streams, range);
    const hasUvs = (own.TEXCOORD_0?.picks as Int32Array | undefined)?.some((pick) => pick >= 0);
    return { ...names[range.piece]!, streams: hasUvs ? own : { ...own, TEXCOORD_0: undefined } };
  });
  const shared = Object.values(streams).flatMap((stream) => [stream?.values, stream?.picks]);
  return { pieces, offset, free: () => release(...shared, cut.polygons, obj.colours) };
}
