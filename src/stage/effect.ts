import type { Stage } from './stage';

export interface Updater<T> {
  /** Called with the slice's first value and each later one. The stage draws a frame afterwards by itself. */
  update(value: T): void | Promise<void>;
  /** Reverts whatever the effect changed. */
  dispose(): void;
}

/** How a slice shows in 3D. It is built once for each model, in the editor and in the viewer alike. */
export type Effect<T> = (stage: Stage) => Updater<T>;

export function defineEffect<T>(effect: Effect<T>): Effect<T> {
  return effect;
}
