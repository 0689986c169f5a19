import { Primitive, type Material } from '@gltf-transform/core';
import { isTriangles, readTriangles } from '../geometry/primitives';
import { mapChannels, type Pixels } from './pixels';
import { mappedUvs, tangentFrame, type Mapping } from './sampling';

const SAMPLED_TRIANGLES = 500;

/** For red and for green, whether a mesh's own tangents run against the directions that its UVs give. */
export function tangentsAgainstUvs(material: Material, mapping: Mapping): boolean[] {
  const primitive = material
    .listParents()
    .find(
      (parent): parent is Primitive =>
        parent instanceof Primitive && isTriangles(parent) && parent.getAttribute('TANGENT') !== null,
    );
  const mesh = primitive && readTriangles(primitive);
  const tangents = mesh?.attributes.TANGENT;
  const normals = mesh?.attributes.NORMAL;
  if (!mesh || !tangents || !normals) return [false, false];

  const uvs = mappedUvs(mesh, mapping);
  const frame = new Float32Array(6);
  const triangles = mesh.indices.length / 3;
  const agreement = [0, 0];
  for (let triangle = 0; triangle < triangles; triangle += Math.ceil(triangles / SAMPLED_TRIANGLES)) {
    tangentFrame(mesh, uvs, triangle, frame);
    const vertex = mesh.indices[triangle * 3]!;
    const tangent = (axis: number) => tangents[vertex * 4 + (axis % 3)]!;
    const normal = (axis: number) => normals[vertex * 3 + (axis % 3)]!;
    for (let axis = 0; axis < 3; axis++) {
      agreement[0]! += tangent(axis) * frame[axis]!;
      // Green points against v.
      agreement[1]! -=
        (normal(axis + 1) * tangent(axis + 2) - normal(axis + 2) * tangent(axis + 1)) *
        tangents[vertex * 4 + 3]! *
        frame[3 + axis]!;
    }
  }
  return agreement.map((sum) => sum < 0);
}

/** Many materials may share one map. */
const flipped = new WeakMap<Pixels, Map<string, Pixels>>();

/**
 * AR viewers and posters take a normal map's directions from the UVs. Where a mesh's own tangents run against those,
 * as for a DirectX normal map, this flips the map's channels so that it looks the same without them.
 */
export function forUvTangents(material: Material, pixels: Pixels, mapping: Mapping): Pixels {
  const against = tangentsAgainstUvs(material, mapping);
  if (!against.includes(true)) return pixels;
  return flipped
    .getOrInsertComputed(pixels, () => new Map())
    .getOrInsertComputed(String(against), () =>
      mapChannels(pixels, (byte, channel) => (against[channel] ? 255 - byte : byte)),
    );
}
