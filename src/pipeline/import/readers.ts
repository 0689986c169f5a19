import type { Format, ShippedFormat } from '../../contracts/formats';
import type { ModelFormat } from './model-format';
import type { ParsedModel, Source } from './source';

export type Reader = (source: Source) => Promise<ParsedModel>;

/** Lazy, so that a GLB does not wait for Rhino's library. */
const READERS: Record<ShippedFormat, () => Promise<Reader>> = {
  glb: async () => (await import('./gltf/read-gltf')).readGltf,
  gltf: async () => (await import('./gltf/read-gltf')).readGltf,
  fbx: async () => (await import('./fbx/read-fbx')).readFbx,
  obj: async () => (await import('./obj/read-obj')).readObj,
  '3dm': async () => (await import('./3dm/read-3dm')).read3dm,
  usd: async () => (await import('./usd/read-usd')).readUsd,
  dae: async () => (await import('./collada/read-collada')).readCollada,
  step: async () => (await import('./cad/step/read-step')).readStep,
  iges: async () => (await import('./cad/iges/read-iges')).readIges,
  '3mf': async () => (await import('./3mf/read-3mf')).read3mf,
  ply: async () => (await import('./ply/read-ply')).readPly,
  stl: async () => (await import('./read-stl')).readStl,
};

export async function readerOf(format: Format | ModelFormat): Promise<Reader> {
  if (!('read' in format)) return READERS[format.id as ShippedFormat]!();
  const { readOutside } = await import('./read-outside');
  return (source) => readOutside(source, format);
}
