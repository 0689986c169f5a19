import { ImageUtils, type GLTF } from '@gltf-transform/core';
import { unpackGlb } from '../glb';

/** What it costs to load and draw one published file. */
export interface FileFigures {
  bytes: number;
  triangles: number;
  drawCalls: number;
  materials: number;
  /** Four bytes a pixel, and a third more for mipmaps. */
  textureMemoryBytes: number;
  largestTexture: number;
}

export type GlbFigures = FileFigures & { blendedMaterials: number };

export function textureFigures(
  sizes: readonly (readonly number[])[],
): Pick<FileFigures, 'textureMemoryBytes' | 'largestTexture'> {
  return {
    textureMemoryBytes: Math.round((sizes.reduce((sum, [width = 0, height = 0]) => sum + width * height, 0) * 16) / 3),
    largestTexture: Math.max(0, ...sizes.flat()),
  };
}

/** Reads the figures from the file itself. */
export function measureGlb(glb: Uint8Array): GlbFigures {
  const { json: text, binary = new Uint8Array() } = unpackGlb('', glb);
  const {
    nodes = [],
    meshes = [],
    accessors = [],
    materials = [],
    images = [],
    bufferViews = [],
  } = JSON.parse(new TextDecoder().decode(text)) as GLTF.IGLTF;
  const countOf = (accessor: number | undefined): number | undefined => accessors[accessor ?? -1]?.count;
  const draws = nodes.flatMap(({ mesh, extensions }) => {
    const instancing = extensions?.EXT_mesh_gpu_instancing as { attributes: Record<string, number> } | undefined;
    const copies = countOf(Object.values(instancing?.attributes ?? {})[0]) ?? 1;
    return (meshes[mesh ?? -1]?.primitives ?? []).map(({ indices, attributes, mode = 4 }) =>
      mode === 4 ? (copies * (countOf(indices) ?? countOf(attributes.POSITION) ?? 0)) / 3 : 0,
    );
  });
  const sizes = images.map(({ bufferView = -1, mimeType = '' }) => {
    const { byteOffset = 0, byteLength = 0 } = bufferViews[bufferView] ?? {};
    return ImageUtils.getSize(binary.subarray(byteOffset, byteOffset + byteLength), mimeType) ?? [];
  });
  return {
    bytes: glb.length,
    triangles: draws.reduce((sum, count) => sum + count, 0),
    drawCalls: draws.length,
    materials: materials.length,
    blendedMaterials: materials.filter(({ alphaMode = 'OPAQUE' }) => alphaMode !== 'OPAQUE').length,
    ...textureFigures(sizes),
  };
}
