import { BufferAttribute, BufferGeometry, type InstancedMesh } from 'three';
import { defineEffect } from '../../stage';
import { piecesOf } from '../../stage/parts';
import type { Parts } from './model';
import { matricesOf } from './moves';
import { showMoves } from './preview-moves';

export default defineEffect<Parts>((stage) => {
  const pieces = piecesOf(stage.model!);
  // A hidden part that has children gets this empty geometry, since hiding its mesh would hide them too.
  const nothing = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(), 3));
  const hide = (hidden: readonly number[]): void => {
    for (const [key, own] of pieces) {
      for (const { mesh, geometry } of own) {
        mesh.visible = !hidden.includes(key) || mesh.children.length > 0;
        mesh.geometry = hidden.includes(key) && mesh.visible ? nothing : geometry;
        if ('boundingBox' in mesh) (mesh as InstancedMesh).boundingBox = null;
      }
    }
  };
  let untouched = true;
  let putBack: (() => void) | undefined;
  return {
    update({ hiddenParts, movedParts }) {
      untouched &&= !hiddenParts.length && !movedParts;
      if (untouched) return;
      putBack?.();
      putBack = movedParts && showMoves(stage, matricesOf(movedParts));
      hide(hiddenParts);
      stage.reshape();
    },
    dispose() {
      putBack?.();
      hide([]);
      nothing.dispose();
    },
  };
});
