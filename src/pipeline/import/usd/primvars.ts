// A primvar gives values to a mesh: one for all of it, or one for each face, point or corner.
import { lookUp, type Stream } from '../../geometry/corners';
import { sequence } from '../../geometry/triangles';
import { facesOfCorners, type Topology } from './faces';
import { tupleLength, type Numbers } from './layer';
import type { Prim } from './prim';

export interface Primvar {
  name: string;
  values: Numbers;
  /** How many numbers one value has. */
  width: number;
  indices?: Numbers;
  interpolation: string;
}

const UV_TYPE = /^(texCoord[23][fdh]|float2|double2|half2)\[\]$/;
const USUAL_UV_NAMES = ['st', 'st0', 'st_0', 'UVMap', 'uv'];

function attributeOf(prim: Prim, name: string, usual: string): Primvar | undefined {
  const values = prim.numbers(name);
  if (!values?.length) return undefined;
  const indices = prim.numbers(`${name}:indices`);
  return {
    name,
    values,
    width: tupleLength(prim.setting(name, 'type')),
    indices: indices?.length ? indices : undefined,
    interpolation: prim.setting(name, 'interpolation') ?? usual,
  };
}

/** A constant one is inherited from the prims above. */
export function primvarOf(mesh: Prim, name: string): Primvar | undefined {
  for (const prim of mesh.lineage()) {
    const primvar = attributeOf(prim, `primvars:${name}`, 'constant');
    if (primvar) return prim === mesh || primvar.interpolation === 'constant' ? primvar : undefined;
  }
  return undefined;
}

export const normalsOf = (mesh: Prim): Primvar | undefined =>
  attributeOf(mesh, 'primvars:normals', 'constant') ?? attributeOf(mesh, 'normals', 'vertex');

/** The coordinates of this name. A material often names none, or a set that the exporter renamed. */
export function uvsOf(mesh: Prim, name: string): Primvar | undefined {
  const isUv = (each: string): boolean => UV_TYPE.test(mesh.setting(`primvars:${each}`, 'type') ?? '');
  const found =
    [name, ...USUAL_UV_NAMES].find(isUv) ??
    mesh
      .names('properties')
      .map((each) => each.replace(/^primvars:/, ''))
      .find(isUv);
  return found === undefined ? undefined : primvarOf(mesh, found);
}

export const lengthOf = ({ values, width, indices }: Primvar): number =>
  indices?.length ?? Math.floor(values.length / width);

type Rate = 'constant' | 'uniform' | 'vertex' | 'faceVarying';

/**
 * What a primvar has one value for, or nothing if it does not fit. Exporters often leave the interpolation out, or
 * state a wrong one, and then the count tells.
 */
function rateOf(primvar: Primvar, counts: Record<Rate, number>): Rate | undefined {
  const { values, width, indices = [] } = primvar;
  for (let at = 0; at < indices.length; at++)
    if (!(indices[at]! >= 0 && (indices[at]! + 1) * width <= values.length)) return undefined;
  const length = lengthOf(primvar);
  const stated = primvar.interpolation === 'varying' ? 'vertex' : primvar.interpolation;
  const rates = Object.keys(counts) as Rate[];
  const own = rates.find((rate) => rate === stated);
  if (own && counts[own] === length) return own;
  return rates.findLast((rate) => counts[rate] === length) ?? (own && counts[own] < length ? own : undefined);
}

/** The first `width` numbers of each value. */
function narrowed({ values, width: own }: Primvar, width: number): Numbers {
  if (own === width) return values;
  return new Float32Array(Math.floor(values.length / own) * width).map(
    (_, at) => values[Math.floor(at / width) * own + Math.min(at % width, own - 1)]!,
  );
}

/** A value of `width` numbers for each corner of each face, or nothing if the primvar does not fit the mesh. */
export function streamOf(primvar: Primvar, width: number, mesh: Topology): Required<Stream> | undefined {
  const { points, counts, vertices } = mesh;
  const rate = rateOf(primvar, {
    constant: 1,
    uniform: counts.length,
    vertex: Math.floor(points.length / 3),
    faceVarying: vertices.length,
  });
  if (!rate) return undefined;
  const picks = {
    constant: () => new Int32Array(vertices.length),
    uniform: () => facesOfCorners(mesh),
    vertex: () => vertices,
    faceVarying: () => sequence(vertices.length),
  }[rate]();
  return { values: narrowed(primvar, width), width, picks: primvar.indices ? lookUp(primvar.indices, picks) : picks };
}
