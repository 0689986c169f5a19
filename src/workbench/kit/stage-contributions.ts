// What a plugin can add to the 3D stage. The plugin that shows the stage runs these.
import type { Disposable, Resolve, Scene, Slice } from '../../core';
import type { Effect, Stage } from '../../stage';
import type { LazyComponent } from './contributions';

/** How a slice shows in the viewport. */
export interface EffectContribution {
  slice: Slice;
  /** What the effect is given, where the slice's value is not enough. */
  read?(scene: Scene, get: Resolve): unknown;
  load(): Promise<{ default: Effect<never> }>;
}

/**
 * An interactive tool, such as a gizmo, that runs while the viewport shows a model. It is not part of the published
 * picture.
 */
export type ViewportTool = (stage: Stage, get: Resolve) => Disposable;

declare module '../../core/plugin' {
  interface Plugin {
    effects?: readonly EffectContribution[];
    viewportTools?: readonly { load(): Promise<{ default: ViewportTool }> }[];
    /** Components over the viewport. Each places itself. */
    viewportOverlays?: readonly { load: LazyComponent }[];
  }
}

/** A part, or one of its primitives. */
export interface Selected {
  part: number;
  primitive?: number;
}
