// Quantises each attribute to the precision that is visible.
import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import type { Vector } from '../../contracts/facts';
import { createAccessor, createIndices } from '../geometry/primitives';
import { attributesOf, compact, vertexCount, widthOf, type Triangles } from '../geometry/triangles';
import type { Gaps } from './layers';

export interface Precision {
  /** The spacing of positions. With an `origin`, they are stored as whole steps from it. */
  step: number;
  origin?: Vector;
  /** Gives each vertex's gap to another surface, which rounding must leave open. */
  gapsOf: Gaps;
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

/** Rounding moves each of two surfaces by up to 0.87 steps. */
const STEPS_PER_GAP = 3;

/** Only the vertices beside a gap get finer steps. They need floats, which a mesh may mix with whole numbers. */
function positionsOf(mesh: Triangles, { step, origin, gapsOf }: Precision): Float32Array | Uint16Array {
  const values = mesh.attributes.POSITION;
  const gaps = gapsOf(mesh);
  const unit = origin ? step : 1;
  const coarse = origin ? 1 : powerOfTwoBelow(step);
  const isFine = gaps?.some((gap) => gap < STEPS_PER_GAP * coarse * unit);
  const stored = origin && !isFine ? new Uint16Array(values.length) : new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const spacing = isFine
      ? Math.min(coarse, powerOfTwoBelow(gaps![Math.floor(at / 3)]! / unit / STEPS_PER_GAP))
      : coarse;
    stored[at] = Math.round((values[at]! - (origin?.[at % 3] ?? 0)) / unit / spacing) * spacing + 0;
  }
  return stored;
}

function accessorOf(
  document: Document,
  semantic: string,
  values: Float32Array,
  precision: Precision,
  mesh: Triangles,
): Accessor {
  const create = (array: Parameters<typeof createAccessor>[2]): Accessor =>
    createAccessor(document, widthOf(semantic), array);
  if (semantic === 'POSITION') return create(positionsOf(mesh, precision));
  if (semantic.startsWith('JOINTS'))
    return create(values.every((joint) => joint < 256) ? Uint8Array.from(values) : Uint16Array.from(values));
  if (semantic === 'WEIGHTS_0' && !mesh.attributes.WEIGHTS_1) return create(weightBytes(values)).setNormalized(true);
  // Twelve bits, since linear light needs more than eight in the darks.
  if (semantic === 'COLOR_0')
    return create(
      Uint16Array.from(values, (value) => Math.min(65535, Math.round(Math.max(0, value) * 4096) * 16)),
    ).setNormalized(true);
  const uvStep = precision.uvSteps.get(semantic);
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
