import type { Box3 } from 'three';
import type { Message } from '../../contracts/message';
import { token, type Condition, type Disposable, type Resolve, type Scene, type Slice } from '../../core';
import type { Effect, Stage } from '../../stage';
import type { LazyComponent } from '../../workbench/kit';

/** How a slice shows in the viewport. */
export interface EffectContribution {
  slice: Slice;
  /** What the effect is given, where the slice's value is not enough. */
  read?(scene: Scene, get: Resolve): unknown;
  load(): Promise<{ default: Effect<never> }>;
}

/** Works in the viewport for as long as it shows a model, as a gizmo does. It is no part of the picture. */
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

export interface Viewport {
  /** There while it shows the open model. */
  readonly stage: Stage | undefined;
  readonly failure: Message | undefined;
  /** The browser has taken the graphics card away, and may give it back. */
  readonly contextLost: boolean;
  /** How much of the model has arrived, from 0 to 1. */
  readonly arrived: number;
  /** The camera's distance in metres, as of when the user last let go. */
  readonly distance: number;
  /** Holds the canvas. It outlives the panel, so that docking elsewhere loses nothing. */
  readonly element: HTMLElement;
  /** What is outlined. */
  readonly selection: readonly Selected[];
  select(selection: readonly Selected[]): void;
  selectionBounds(): Box3 | undefined;
  /** Takes a slice's effect out of the picture until the result is disposed. */
  suspend(sliceKey: string): Disposable;
  /** Draws variants from their start view, one after another, without disturbing what is on screen. */
  pictures(variants: readonly number[], side: number): AsyncIterable<{ variant: number; picture: Blob }>;
  retry(): void;
}

export const VIEWPORT = token<Viewport>('viewport');

export const hasStage: Condition = (get) => get(VIEWPORT).stage !== undefined || 'reason.noModel';
