// Reads a `<geometry>` into one piece for each of its lists of faces.
import type { Vector } from '../../../contracts/facts';
import type { Triangles } from '../../geometry/triangles';
import { clamp, toLinear } from '../../images/colour';
import { checkLimit } from '../../limits';
import { damagedFile } from '../../refusal';
import { takeOffset } from '../far-origin';
import { damageMessages } from '../messages';
import { meshOfCorners, type Stream, type Streams } from '../polygons';
import { cornersOfFaces, IS_FACES } from './faces';
import { child, childrenOf, textOf, type ColladaFile, type Element } from './file';

const MAX_UV_SETS = 4;

export interface Piece {
  /** The name by which an instance gives the piece its material. */
  symbol: string;
  mesh: Triangles;
  /** The file's number of each UV set. */
  sets: number[];
}

export interface Geometry {
  pieces: Piece[];
  /** What was taken from positions that are far from the origin. */
  offset: Vector;
}

/** Changes values in place. */
export type Deform = (values: Float64Array) => void;

/** `width` numbers for each entry of a `<source>`. Those that it lacks are `fill`. */
export function valuesOf(file: ColladaFile, source: Element, width: number, fill = 0): Float64Array {
  const accessor = child(source, 'technique_common', 'accessor');
  const array =
    child(source, 'float_array') ??
    child(source, 'int_array') ??
    file.get('float_array', accessor?.attributes.source, source);
  const numbers = file.numbers(array);
  const stride = Math.max(1, Math.floor(Number(accessor?.attributes.stride)) || width);
  const start = Math.max(0, Math.floor(Number(accessor?.attributes.offset)) || 0);
  if (numbers.length < Number(array.attributes.count))
    throw damagedFile(file.source.path, damageMessages.arrayLength());
  const count = Math.max(0, Math.floor((numbers.length - start + Math.max(0, stride - width)) / stride));
  if (stride === width) return numbers.subarray(start, start + count * width);
  const values = new Float64Array(count * width).fill(fill);
  for (let entry = 0; entry < count; entry++)
    for (let at = 0; at < Math.min(width, stride); at++)
      values[entry * width + at] = numbers[start + entry * stride + at]!;
  return values;
}

interface Input {
  semantic: string;
  source: Element;
  offset: number;
  set: number;
}

const offsetOf = ({ attributes }: Element): number => Math.max(0, Math.floor(Number(attributes.offset)) || 0);
export const strideOf = (list: Element): number =>
  childrenOf(list, 'input').reduce((stride, input) => Math.max(stride, offsetOf(input) + 1), 1);

/** Those of `<vertices>` share the offset of `VERTEX`, and give way to the faces' own. */
function inputsOf(file: ColladaFile, mesh: Element, faces: Element): Input[] {
  const own = childrenOf(faces, 'input');
  const vertex = own.find(({ attributes }) => attributes.semantic === 'VERTEX');
  const shared = vertex ? childrenOf(child(mesh, 'vertices'), 'input') : [];
  const sources = new Map(childrenOf(mesh, 'source').map((source) => [`#${source.attributes.id}`, source]));
  return [...own, ...shared].flatMap((input, at) => {
    const { semantic = '', source = '', set } = input.attributes;
    if (!/^(POSITION|NORMAL|TEXCOORD|COLOR)$/.test(semantic)) return [];
    // Exporters repeat ids from mesh to mesh.
    const found = sources.get(source) ?? file.get('source', source, faces);
    return [{ semantic, source: found, offset: offsetOf(at < own.length ? input : vertex!), set: Number(set ?? 0) }];
  });
}

export class Geometries {
  /** Whether some mesh has only vertices. */
  hasPoints = false;
  private triangles = 0;
  private pieces = 0;
  private bytes = 0;

  constructor(private readonly file: ColladaFile) {}

  read(geometry: Element, deform?: Deform): Geometry {
    const { file } = this;
    const { source } = file;
    const mesh = child(geometry, 'mesh');
    if (child(geometry, 'spline') ?? child(geometry, 'brep')) source.warnLeftOut('freeForm');
    const hasLines = child(mesh, 'lines') ?? child(mesh, 'linestrips');
    if (hasLines) source.warnLeftOut('linesAndPoints');

    let offset: Vector | undefined;
    const cache = new Map<string, Map<Element, Float64Array>>();
    const load = ({ semantic, source: element }: Input, width: number, change?: Deform): Float64Array =>
      cache
        .getOrInsertComputed(semantic, () => new Map())
        .getOrInsertComputed(element, () => {
          const values = valuesOf(file, element, width, Number(semantic === 'COLOR'));
          checkLimit(source.path, 'decodedBytes', (this.bytes += values.length * 4));
          change?.(values);
          return values;
        });
    function place(positions: Float64Array): void {
      deform?.(positions);
      if (offset) for (let at = 0; at < positions.length; at++) positions[at]! -= offset[at % 3]!;
      else offset = takeOffset(positions);
    }

    const pieces: Piece[] = [];
    for (const faces of mesh?.children.filter(({ name, children }) => IS_FACES.test(name) && children.length) ?? []) {
      const inputs = inputsOf(file, mesh!, faces);
      const [[position], [normal], [colour], uvs] = ['POSITION', 'NORMAL', 'COLOR', 'TEXCOORD'].map((wanted) =>
        inputs.filter(({ semantic }) => semantic === wanted).slice(0, MAX_UV_SETS),
      ) as [Input[], Input[], Input[], Input[]];
      if (!position) throw damagedFile(source.path, damageMessages.vertexPosition());
      const positions = load(position, 3, place);
      const stride = strideOf(faces);
      const corners = cornersOfFaces(file, faces, positions, { stride, offset: position.offset });
      if (!corners.length) continue;
      checkLimit(source.path, 'triangles', (this.triangles += corners.length / stride / 3));
      checkLimit(source.path, 'pieces', ++this.pieces);

      const streamOf = (input: Input, width: number, change?: Deform): Stream => {
        const picks = new Int32Array(corners.length / stride);
        for (let at = 0; at < picks.length; at++) picks[at] = corners[at * stride + input.offset]!;
        return { values: load(input, width, change), picks };
      };
      const streams: Streams = {
        POSITION: streamOf(position, 3),
        // The file's normals fit only the shape that it had before.
        NORMAL: normal && !deform ? streamOf(normal, 3) : undefined,
        COLOR_0: colour && streamOf(colour, 4, linearise),
        ...Object.fromEntries(uvs.map((input, at) => [`TEXCOORD_${at}`, streamOf(input, 2)])),
      };
      pieces.push({
        symbol: faces.attributes.material ?? '',
        mesh: meshOfCorners(streams),
        sets: uvs.map(({ set }) => set),
      });
    }
    if (mesh && !pieces.length && !hasLines && textOf(child(mesh, 'source', 'float_array'))) {
      this.hasPoints = true;
      source.warnLeftOut('linesAndPoints');
    }
    return { pieces, offset: offset ?? [0, 0, 0] };
  }
}

/** Vertex alpha is left out, as the programs that write it do not show it. */
function linearise(colours: Float64Array): void {
  for (let at = 0; at < colours.length; at++) colours[at] = at % 4 === 3 ? 1 : toLinear(clamp(colours[at]!));
}
