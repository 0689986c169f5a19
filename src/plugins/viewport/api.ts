import { token, type Condition, type Slice } from '../../core';
import type { Effect, Stage } from '../../stage';

/** How a slice shows in the viewport. */
export interface EffectContribution {
  slice: Slice;
  load(): Promise<{ default: Effect<never> }>;
}

declare module '../../core/plugin' {
  interface Plugin {
    effects?: readonly EffectContribution[];
  }
}

export interface Viewport {
  /** There while it shows the open model. */
  readonly stage: Stage | undefined;
  readonly failure: string | undefined;
  /** How much of the model has arrived, from 0 to 1. */
  readonly arrived: number;
  /** The camera's distance in metres, as of when the user last let go. */
  readonly distance: number;
  /** Holds the canvas. It outlives the panel, so that docking elsewhere loses nothing. */
  readonly element: HTMLElement;
  retry(): void;
}

export const VIEWPORT = token<Viewport>('viewport');

export const hasStage: Condition = (get) => get(VIEWPORT).stage !== undefined || 'reason.noModel';
