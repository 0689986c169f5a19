import { multiply } from '../../contracts/affine';
import { Matrix4 } from 'three';
import { defineEffect } from '../../stage';
import { correctionFor, type Placed } from './model';

export default defineEffect<Placed>((stage) => {
  const place = (matrix: Matrix4): void => {
    stage.sourceToWorld.copy(matrix).decompose(stage.product.position, stage.product.quaternion, stage.product.scale);
  };
  return {
    update({ matrix: elements, exact }) {
      const matrix = new Matrix4().fromArray(elements);
      if (matrix.equals(stage.sourceToWorld) && !exact) return;
      place(matrix);
      stage.reshape();
      if (!exact) return;
      const { min, max } = stage.bounds;
      place(
        new Matrix4().fromArray(multiply(correctionFor(exact, { min: min.toArray(), max: max.toArray() }), elements)),
      );
      stage.reshape();
    },
    dispose: () => place(new Matrix4()),
  };
});
