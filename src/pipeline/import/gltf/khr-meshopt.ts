import type { GLTF } from '@gltf-transform/core';

const KHR = 'KHR_meshopt_compression';
const EXT = 'EXT_meshopt_compression';

/** glTF-Transform knows only the older name. The fields are the same, and one decoder reads both versions of the data. */
export function renameMeshopt(json: GLTF.IGLTF): void {
  if (!json.extensionsUsed?.includes(KHR)) return;
  const renamed = (names: string[] = []): string[] => [...new Set(names.map((name) => (name === KHR ? EXT : name)))];
  json.extensionsUsed = renamed(json.extensionsUsed);
  json.extensionsRequired = renamed(json.extensionsRequired);
  for (const { extensions } of [...(json.buffers ?? []), ...(json.bufferViews ?? [])]) {
    if (!extensions?.[KHR]) continue;
    extensions[EXT] = extensions[KHR];
    delete extensions[KHR];
  }
}
