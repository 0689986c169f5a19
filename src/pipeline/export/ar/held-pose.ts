import type { Document, vec3, vec4 } from '@gltf-transform/core';
import { quat } from 'gl-matrix';
import { copyDocument } from '../../copy-document';
import { curveOf, movements } from '../../geometry/pose';

/** A copy of the model that stands as it does in the first or last frame of an animation. */
export function heldPose(source: Document, index: number, at: 'start' | 'end'): Document {
  const document = copyDocument(source);
  const animation = document.getRoot().listAnimations()[index];
  for (const { node, path, sampler } of animation ? movements(animation) : []) {
    const value = curveOf(sampler)(at === 'start' ? 0 : Infinity);
    if (path === 'rotation') node.setRotation(quat.normalize(value, value) as vec4);
    else if (path === 'scale') node.setScale(value as vec3);
    else node.setTranslation(value as vec3);
  }
  return document;
}
