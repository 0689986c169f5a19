import { Vector3 } from 'three';
import { DEFAULT_VIEW, defineEffect } from '../../stage';
import type { Camera } from './model';

export default defineEffect<Camera>(({ view }) => ({
  update(value) {
    const { fov, minDistance, cameraPositionX: x, cameraPositionY: y, cameraPositionZ: z } = value;
    const start = x === null || y === null || z === null ? undefined : new Vector3(x, y, z);
    const zoomed = start && fov !== view.settings.fov;
    view.set({
      fov,
      minDistance,
      start,
      lockHorizontal: value.disableHorizontalRotation,
      lockVertical: value.disableVerticalRotation,
      autoRotate: value.autoRotate ? value.autoRotateSpeed : 0,
    });
    // A saved start view keeps its distance at any field of view, so show what a visitor will see.
    if (zoomed) view.jumpTo({ radius: view.startOrbit.radius });
  },
  dispose: () => view.set(DEFAULT_VIEW),
}));
