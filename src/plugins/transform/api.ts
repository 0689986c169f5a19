import type { Vector } from '../../contracts/facts';
import type { Edit, Fields, Resolve } from '../../core';

export { TOOLS } from './tools';

/** In the product's space: metres, degrees as in `compose`, and factors. */
export interface Pose {
  position: Vector;
  rotation: Vector;
  scale: Vector;
}

/** What the gizmo moves. */
export interface GizmoTarget {
  edit: Edit;
  pose: Pose;
  /** The name of the edit's arguments for a position, and the point from which they count. */
  position: { name: string; from: Vector };
  /** A move snaps to this share of a grid cell, counted from that point. */
  step: number;
  /** The edit's other arguments. */
  args?: Fields;
}

declare module '../../core/plugin' {
  interface Plugin {
    /** Each gives what the gizmo moves in place of the whole product, if anything. */
    gizmoTargets?: readonly ((get: Resolve) => GizmoTarget | undefined)[];
  }
}
