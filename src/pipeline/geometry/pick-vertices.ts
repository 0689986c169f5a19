import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { createIndices } from './primitives';

function picked(document: Document, accessor: Accessor, vertices: Uint32Array): Accessor {
  const values = accessor.getArray()!;
  const width = accessor.getElementSize();
  const copy = new (values.constructor as Float32ArrayConstructor)(vertices.length * width);
  for (let at = 0; at < vertices.length; at++)
    for (let channel = 0; channel < width; channel++)
      copy[at * width + channel] = values[vertices[at]! * width + channel]!;
  return document
    .createAccessor(accessor.getName(), accessor.getBuffer())
    .setType(accessor.getType())
    .setNormalized(accessor.getNormalized())
    .setSparse(accessor.getSparse())
    .setArray(copy);
}

/** Gives a primitive these of its vertices, in every attribute and morph target, and new triangles over them. */
export function pickVertices(
  document: Document,
  primitive: Primitive,
  vertices: Uint32Array,
  indices: Uint32Array,
): void {
  const replaced = [primitive.getIndices()];
  for (const owner of [primitive, ...primitive.listTargets()]) {
    for (const semantic of owner.listSemantics()) {
      replaced.push(owner.getAttribute(semantic));
      owner.setAttribute(semantic, picked(document, owner.getAttribute(semantic)!, vertices));
    }
  }
  primitive.setIndices(createIndices(document, indices, vertices.length));
  // The root is every accessor's parent.
  for (const accessor of replaced) if (accessor?.listParents().length === 1) accessor.dispose();
}

/** The vertices that `indices` use, in the order of their first use, and the indices into that list. */
export function usedVertices(indices: Uint32Array, count: number): { vertices: Uint32Array; indices: Uint32Array } {
  const renamed = new Uint32Array(count);
  const vertices = new Uint32Array(Math.min(count, indices.length));
  const renumbered = new Uint32Array(indices.length);
  let used = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner]!;
    if (!renamed[vertex]) {
      vertices[used] = vertex;
      renamed[vertex] = ++used;
    }
    renumbered[corner] = renamed[vertex]! - 1;
  }
  return { vertices: vertices.subarray(0, used), indices: renumbered };
}
