import type { Accessor, Document, Node, Primitive } from '@gltf-transform/core';
import { noteLineage } from '../../../pipeline/geometry/lineage';
import {
  createAccessor,
  createIndices,
  floatsOf,
  isTriangles,
  readTriangles,
} from '../../../pipeline/geometry/primitives';
import { faceNormals, vertexCount } from '../../../pipeline/geometry/triangles';
import { copyOf, rebuilt } from './part-mesh';

function flipped(document: Document, primitive: Primitive, isChosen: (triangle: number) => boolean): Primitive {
  const mesh = readTriangles(primitive);
  const { NORMAL } = mesh.attributes;
  const faces = faceNormals(mesh);
  const indices = mesh.indices.slice();
  // Above zero where a vertex's normal is on the side that its faces are about to turn away from.
  const agreement = new Float32Array(vertexCount(mesh));
  for (let first = 0; first < indices.length; first += 3) {
    if (!isChosen(first / 3)) continue;
    for (let at = 0; NORMAL && at < 9; at++) {
      const vertex = indices[first + Math.floor(at / 3)]!;
      agreement[vertex]! += NORMAL[vertex * 3 + (at % 3)]! * faces[first + (at % 3)]!;
    }
    indices[first + 1] = mesh.indices[first + 2]!;
    indices[first + 2] = mesh.indices[first + 1]!;
  }

  /** Negates the channels from `start` on, for the vertices whose normals turn with their faces. */
  function negated(accessor: Accessor, start: number): Accessor {
    const width = accessor.getElementSize();
    const turns = (at: number): boolean => at % width >= start && agreement[Math.floor(at / width)]! > 0;
    return createAccessor(
      document,
      width,
      floatsOf(accessor).map((value, at) => (turns(at) ? -value : value)),
    );
  }
  const copy = copyOf(primitive).setIndices(createIndices(document, indices, vertexCount(mesh)));
  for (const owner of [copy, ...copy.listTargets()]) {
    const normals = owner.getAttribute('NORMAL');
    if (normals) owner.setAttribute('NORMAL', negated(normals, 0));
  }
  // The other handedness keeps the bitangent, and so the normal map, where it was.
  const tangents = copy.getAttribute('TANGENT');
  return tangents ? copy.setAttribute('TANGENT', negated(tangents, 3)) : copy;
}

/** Turns some of a part's faces over. */
export function flipFaces(document: Document, node: Node, isChosen: (triangle: number) => boolean): void {
  const mesh = rebuilt(node.getMesh()!, (primitive, first) =>
    isTriangles(primitive) ? flipped(document, primitive, (triangle) => isChosen(first + triangle)) : primitive,
  );
  noteLineage(node.setMesh(mesh), { flipped: true });
}
