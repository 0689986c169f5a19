// What a glTF declares, checked before any of it is decoded.
import type { GLTF } from '@gltf-transform/core';
import { baseName } from '../../../contracts/files';
import { MAX_JSON_DEPTH, nestingOf } from '../../../contracts/json-nesting';
import { KNOWN_EXTENSIONS } from '../../io';
import { checkLimit } from '../../limits';
import { refusalMessages } from '../../messages';
import { damagedFile, Refusal } from '../../refusal';
import { damageMessages, importMessages } from '../messages';
import { dracoSize } from './draco-size';

const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const TRIANGLE_STRIP = 5;

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const extension = <T>(owner: GLTF.IProperty, ending: RegExp): T | undefined =>
  Object.entries(owner.extensions ?? {}).find(([name]) => ending.test(name))?.[1] as T | undefined;

/** Runs before parsing, since a few megabytes of brackets would fill the memory. */
export function checkNesting(path: string, text: string): void {
  const { depth, records } = nestingOf(text);
  checkLimit(path, 'records', records);
  if (depth > MAX_JSON_DEPTH) throw damagedFile(path, damageMessages.jsonDepth());
}

/** Counts the items that each become an object of a kilobyte or more. */
function piecesIn({
  accessors,
  meshes = [],
  animations = [],
  textures,
  skins,
  scenes,
  cameras,
  buffers,
}: GLTF.IGLTF): number {
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  const lists = [
    [accessors, meshes, primitives, animations, textures, skins, scenes, cameras, buffers],
    primitives.map(({ targets }) => targets),
    animations.flatMap(({ channels, samplers }) => [channels, samplers]),
  ];
  return lists.flat().reduce((sum, list) => sum + (list?.length ?? 0), 0);
}

export function checkDescription(path: string, json: GLTF.IGLTF): void {
  const file = baseName(path);
  if (!String(json.asset.version).startsWith('2.'))
    throw new Refusal(refusalMessages.gltfVersion({ file, version: String(json.asset.version) }));
  const unknown = json.extensionsRequired?.find((name) => !KNOWN_EXTENSIONS.has(name));
  if (unknown) throw new Refusal(importMessages.needsExtension({ file, extension: String(unknown) }));

  const { accessors = [], nodes = [], meshes = [], bufferViews = [] } = json;
  if (
    !accessors.every(
      ({ count, type, componentType }) => isCount(count) && WIDTHS[type] && COMPONENT_BYTES[componentType],
    )
  )
    throw damagedFile(path, damageMessages.accessorType());
  const emptyMesh = meshes.findIndex(({ primitives }) => !primitives?.every(({ attributes }) => attributes));
  if (emptyMesh >= 0) throw damagedFile(path, damageMessages.emptyItem({ item: `meshes[${emptyMesh}]` }));
  checkLimit(path, 'nodes', nodes.length);
  checkLimit(path, 'pieces', piecesIn(json));
  checkLimit(path, 'materials', json.materials?.length ?? 0);
  checkLimit(path, 'textures', json.images?.length ?? 0);
  checkLimit(
    path,
    'decodedBytes',
    accessors.reduce((sum, { count, type }) => sum + count * WIDTHS[type]! * 4, 0),
  );
  // Each image is copied out of its view, also when many name the same one.
  const imageBytes = (json.images ?? []).map(({ bufferView = -1 }) => bufferViews[bufferView]?.byteLength ?? 0);
  checkLimit(
    path,
    'decodedBytes',
    imageBytes.reduce((sum, bytes) => sum + bytes, 0),
  );
  const packed = bufferViews.flatMap((view) => extension<{ count: number; byteStride: number }>(view, /meshopt/) ?? []);
  checkLimit(
    path,
    'decodedBytes',
    packed.reduce((sum, { count, byteStride }) => sum + Math.abs(count * byteStride), 0),
  );

  const countOf = (index: number | undefined): number => accessors[index ?? -1]?.count ?? 0;
  const trianglesIn = meshes.map(({ primitives }) =>
    primitives.reduce(
      (sum, { indices, attributes, mode = 4 }) =>
        sum + Math.max(countOf(indices), countOf(attributes.POSITION)) / (mode >= TRIANGLE_STRIP ? 1 : 3),
      0,
    ),
  );
  const copies = nodes.map((node) =>
    Math.max(
      1,
      ...Object.values(extension<{ attributes: Record<string, number> }>(node, /gpu_instancing/)?.attributes ?? {}).map(
        countOf,
      ),
    ),
  );
  checkLimit(
    path,
    'nodes',
    copies.reduce((sum, count) => sum + count, 0),
  );
  checkLimit(
    path,
    'triangles',
    nodes.reduce((sum, { mesh }, at) => sum + (trianglesIn[mesh ?? -1] ?? 0) * copies[at]!, 0),
  );
  // A mesh that no node uses is still read.
  checkLimit(
    path,
    'triangles',
    trianglesIn.reduce((sum, count) => sum + count, 0),
  );

  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent] as const)),
  );
  for (let node = 0; node < nodes.length; node++) {
    for (let above = parents.get(node), depth = 1; above !== undefined; above = parents.get(above), depth++) {
      if (above === node) throw damagedFile(path, damageMessages.partCycle());
      checkLimit(path, 'nodeDepth', depth);
    }
  }
}

/** Given a range past the end of its buffer, the reader would read adjacent memory. */
export function checkRanges(
  path: string,
  { accessors = [], bufferViews = [] }: GLTF.IGLTF,
  buffers: (Uint8Array | undefined)[],
): void {
  for (const view of bufferViews) {
    const { buffer, byteOffset = 0, byteLength } = extension<GLTF.IBufferView>(view, /meshopt/) ?? view;
    if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > (buffers[buffer]?.length ?? -1))
      throw damagedFile(path, damageMessages.bufferRange());
  }
  const checkSpan = (
    place: { bufferView?: number; byteOffset?: number },
    count: number,
    elementBytes: number,
  ): void => {
    if (place.bufferView === undefined || !count) return;
    const { byteOffset = 0 } = place;
    const view = bufferViews[place.bufferView];
    const end = byteOffset + (view?.byteStride ?? elementBytes) * (count - 1) + elementBytes;
    if (!view || !isCount(byteOffset) || !isCount(count) || !(end > 0 && end <= view.byteLength))
      throw damagedFile(path, damageMessages.accessorLength());
  };
  for (const accessor of accessors) {
    const elementBytes = WIDTHS[accessor.type]! * COMPONENT_BYTES[accessor.componentType]!;
    checkSpan(accessor, accessor.count, elementBytes);
    if (!accessor.sparse) continue;
    const { count, indices, values } = accessor.sparse;
    checkSpan(indices, count, COMPONENT_BYTES[indices.componentType] ?? 4);
    checkSpan(values, count, elementBytes);
  }
}

export function checkDraco(
  path: string,
  { meshes = [], bufferViews = [] }: GLTF.IGLTF,
  buffers: (Uint8Array | undefined)[],
): void {
  let triangles = 0;
  for (const primitive of meshes.flatMap(({ primitives }) => primitives)) {
    const view = bufferViews[extension<{ bufferView: number }>(primitive, /draco/)?.bufferView ?? -1];
    if (!view) continue;
    const { faces, vertices } = dracoSize(
      path,
      buffers[view.buffer]!.subarray(view.byteOffset).subarray(0, view.byteLength),
    );
    checkLimit(path, 'triangles', (triangles += Math.max(faces, vertices / 3)));
  }
}
