// Between glTF primitives and plain triangles.
import { MathUtils, Primitive, type Accessor, type Document, type GLTF, type Material } from '@gltf-transform/core';
import { collectGarbage } from '../collect-garbage';
import { attributesOf, sequence, vertexCount, widthOf, type Attributes, type Triangles } from './triangles';

const PLAIN_SEMANTICS = /^(POSITION|NORMAL|TANGENT|TEXCOORD_\d|COLOR_0|JOINTS_\d|WEIGHTS_\d)$/;

/** An accessor's values as floats, widened to `width` with ones. The result may be the accessor's own array. */
export function floatsOf(accessor: Accessor, width = accessor.getElementSize()): Float32Array {
  const values = accessor.getArray()!;
  const own = accessor.getElementSize();
  if (values instanceof Float32Array && own === width) return values;
  const floats = new Float32Array(accessor.getCount() * width).fill(1);
  const type = accessor.getNormalized() ? accessor.getComponentType() : undefined;
  for (let element = 0; element < accessor.getCount(); element++) {
    for (let at = 0; at < Math.min(own, width); at++) {
      const value = values[element * own + at]!;
      floats[element * width + at] = type ? MathUtils.decodeNormalizedInt(value, type) : value;
    }
  }
  return floats;
}

export function indicesOf(primitive: Primitive): Uint32Array {
  const indices = primitive.getIndices()?.getArray();
  return indices ? Uint32Array.from(indices) : sequence(primitive.getAttribute('POSITION')!.getCount());
}

export const isTriangles = (primitive: Primitive): boolean => primitive.getMode() === Primitive.Mode.TRIANGLES;

/** A triangle list, with its morph targets applied at `weights`. Its arrays may be the primitive's own. */
export function readTriangles(primitive: Primitive, weights: readonly number[] = []): Triangles {
  // Every pass over a model starts each mesh here.
  collectGarbage();
  const attributes = {} as Attributes;
  for (const semantic of primitive.listSemantics().filter((name) => PLAIN_SEMANTICS.test(name))) {
    let values = floatsOf(primitive.getAttribute(semantic)!, widthOf(semantic));
    for (const [at, target] of primitive.listTargets().entries()) {
      const accessor = target.getAttribute(semantic);
      const weight = weights[at];
      if (!accessor || !weight || widthOf(semantic) !== 3) continue;
      const offsets = floatsOf(accessor);
      values = values.map((value, index) => value + weight * offsets[index]!);
    }
    attributes[semantic] = values;
  }
  const indices = primitive.getIndices()?.getArray();
  return { indices: indices instanceof Uint32Array ? indices : indicesOf(primitive), attributes };
}

type Values = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

export function createAccessor(document: Document, width: number, values: Values): Accessor {
  const type = (width === 1 ? 'SCALAR' : width === 16 ? 'MAT4' : `VEC${width}`) as GLTF.AccessorType;
  return document
    .createAccessor()
    .setType(type)
    .setArray(values as Float32Array<ArrayBuffer>)
    .setBuffer(document.getRoot().listBuffers()[0]!);
}

export function createIndices(document: Document, indices: Uint32Array, vertices: number): Accessor {
  // 65535 is reserved in 16-bit indices.
  return createAccessor(document, 1, vertices < 65535 ? Uint16Array.from(indices) : indices);
}

export function createPrimitive(document: Document, mesh: Triangles, material: Material | null): Primitive {
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(createIndices(document, mesh.indices, vertexCount(mesh)));
  for (const [semantic, values] of attributesOf(mesh)) {
    primitive.setAttribute(
      semantic,
      createAccessor(document, widthOf(semantic), semantic.startsWith('JOINTS') ? Uint16Array.from(values) : values),
    );
  }
  return primitive;
}
