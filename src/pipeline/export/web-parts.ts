import type { Document } from '@gltf-transform/core';
import { packGlb, paddedTo } from '../glb';
import { writeJson } from '../io';

export interface WebFiles {
  /** A GLB that refers to the textures by their file names, so that variants and releases can share them. */
  geometry: Uint8Array;
  textures: { file: string; content: Uint8Array }[];
  /** The same parts joined into one file. */
  glb: Uint8Array;
}

/** Each texture's URI must be the name that its file is to have. */
export async function splitGlb(document: Document): Promise<WebFiles> {
  const { json, resources } = await writeJson(document);
  const [{ uri: binaryName = '', ...buffer } = {}, ...fallbacks] = json.buffers ?? [];
  const binary = resources[binaryName] ?? new Uint8Array();
  const textures = (json.images ?? []).map(({ uri = '' }) => ({ file: uri, content: resources[uri]! }));

  const pieces = [binary, ...textures.map(({ content }) => content)];
  const joined = new Uint8Array(pieces.reduce((sum, piece) => sum + paddedTo(piece.length, 4), 0));
  let byteOffset = 0;
  const [, ...imageViews] = pieces.map((piece) => {
    const view = { buffer: 0, byteOffset, byteLength: piece.length };
    joined.set(piece, byteOffset);
    byteOffset += paddedTo(piece.length, 4);
    return view;
  });
  const views = json.bufferViews ?? [];
  const whole = {
    ...json,
    buffers: [{ byteLength: joined.length }, ...fallbacks],
    bufferViews: [...views, ...imageViews],
    images: json.images?.map(({ mimeType }, at) => ({ mimeType, bufferView: views.length + at })),
  };
  return {
    geometry: packGlb({ ...json, buffers: [buffer, ...fallbacks] }, binary),
    textures,
    glb: packGlb(whole, joined),
  };
}
