import { collectGarbage } from './collect-garbage';
import type { Document } from '@gltf-transform/core';
import { cloneDocument } from '@gltf-transform/functions';

/** A copy that shares the source's arrays and images. They are most of a model's memory, and are never changed in place. */
export function copyDocument(source: Document): Document {
  collectGarbage({ ended: true });
  const root = source.getRoot();
  const arrays = root.listAccessors().map((accessor) => accessor.getArray());
  const images = root.listTextures().map((texture) => texture.getImage());
  const fill = (document: Document, full: boolean): void => {
    const accessors = document.getRoot().listAccessors();
    const textures = document.getRoot().listTextures();
    accessors.forEach((accessor, at) => accessor.setArray(full ? arrays[at]! : null));
    textures.forEach((texture, at) => texture.setImage(full ? images[at]! : null));
  };
  // glTF-Transform copies whatever it finds, so the source is emptied meanwhile.
  fill(source, false);
  try {
    const copy = cloneDocument(source);
    fill(copy, true);
    return copy;
  } finally {
    fill(source, true);
  }
}
