// Quantises each attribute to the precision that is visible.
import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Vector } from '../../contracts/facts';
import { createAccessor, createIndices } from '../geometry/primitives';
import { attributesOf, compact, vertexCount, widthOf, type Triangles } from '../geometry/triangles';

export interface Precision {
  /** The spacing of positions. With an `origin`, they are stored as whole steps from it. */
  step: number;
  origin?: Vector;
  /** The spacing of each UV set that is read. */
  uvSteps: Map<string, number>;
}

export const powerOfTwoBelow = (value: number): number => 2 ** Math.floor(Math.log2(value));

/** On a grid of a power of two a float's last bits are zero, and compress to nothing. */
const rounded = (values: Float32Array, step: number): Float32Array =>
  values.map((value) => Math.round(value / step) * step + 0);

/** Bytes that add up to 255 for each vertex. */
function weightBytes(weights: Float32Array): Uint8Array {
  const bytes = Uint8Array.from(weights, (weight) => Math.round(weight * 255));
  for (let at = 0; at < bytes.length; at += 4) {
    const own = bytes.subarray(at, at + 4);
    own[own.indexOf(Math.max(...own))]! += 255 - own.reduce((sum, byte) => sum + byte);
  }
  return bytes;
}

function accessorOf(
  document: Document,
  semantic: string,
  values: Float32Array,
  { step, origin, uvSteps }: Precision,
  mesh: Triangles,
): Accessor {
  const create = (array: Parameters<typeof createAccessor>[2]): Accessor =>
    createAccessor(document, widthOf(semantic), array);
  if (semantic === 'POSITION')
    return create(
      origin
        ? Uint16Array.from(values, (value, at) => Math.round((value - origin[at % 3]!) / step))
        : rounded(values, powerOfTwoBelow(step)),
    );
  if (semantic.startsWith('JOINTS'))
    return create(values.every((joint) => joint < 256) ? Uint8Array.from(values) : Uint16Array.from(values));
  if (semantic === 'WEIGHTS_0' && !mesh.attributes.WEIGHTS_1) return create(weightBytes(values)).setNormalized(true);
  // Twelve bits, since linear light needs more than eight in the darks.
  if (semantic === 'COLOR_0')
    return create(
      Uint16Array.from(values, (value) => Math.min(65535, Math.round(Math.max(0, value) * 4096) * 16)),
    ).setNormalized(true);
  const uvStep = uvSteps.get(semantic);
  if (!uvStep) return create(values);
  if (values.some((value) => value < 0 || value > 1)) return create(rounded(values, uvStep));
  const whole = Math.max(1, uvStep * 65536);
  return create(
    Uint16Array.from(values, (value) => Math.min(65535, Math.round((value * 65535) / whole) * whole)),
  ).setNormalized(true);
}

/** Gives a primitive this mesh, in the order that compresses best. Normals are left to meshopt's own filter. */
export async function storeQuantised(
  document: Document,
  primitive: Primitive,
  source: Triangles,
  precision: Precision,
): Promise<void> {
  await MeshoptEncoder.ready;
  const indices = source.indices.slice();
  // It renumbers the vertices as well as ordering the triangles. Only the order is wanted.
  const [renamed] = MeshoptEncoder.reorderMesh(indices, true, true);
  const original = new Uint32Array(renamed.length);
  renamed.forEach((name, vertex) => (original[name] = vertex));
  const mesh = compact(
    source,
    indices.map((name) => original[name]!),
  );

  for (const semantic of primitive.listSemantics()) primitive.setAttribute(semantic, null);
  primitive.setIndices(createIndices(document, mesh.indices, vertexCount(mesh)));
  for (const [semantic, values] of attributesOf(mesh))
    primitive.setAttribute(semantic, accessorOf(document, semantic, values, precision, mesh));
}
