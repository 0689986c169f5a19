import type { Box3 } from 'three';
import type { Message } from '../../contracts/message';
import { PLUGINS, token, type Condition, type Disposable, type Resolve } from '../../core';
import type { Stage } from '../../stage';
import type { Selected } from '../../workbench/kit/stage-contributions';

export type { EffectContribution, Selected, ViewportTool } from '../../workbench/kit/stage-contributions';

export interface Viewport {
  /** Set while the open model is shown. */
  readonly stage: Stage | undefined;
  readonly failure: Message | undefined;
  /** The WebGL context is lost. The browser may restore it. */
  readonly contextLost: boolean;
  /** The model's download progress, from 0 to 1. */
  readonly progress: number;
  /** The camera's distance in metres, updated when a move ends. */
  readonly distance: number;
  /** Holds the canvas. It outlives the panel, so that moving the panel keeps the WebGL state. */
  readonly element: HTMLElement;
  /** What is outlined. */
  readonly selection: readonly Selected[];
  select(selection: readonly Selected[]): void;
  selectionBounds(): Box3 | undefined;
  /** Disables a slice's effect until the result is disposed. */
  suspend(sliceKey: string): Disposable;
  /** Resolves once the stage shows all that was asked of it: textures and light are loaded, and the camera has arrived. */
  shown(): Promise<void>;
  /** Draws variants from their start view, one after another, without disturbing what is on screen. */
  pictures(variants: readonly number[], side: number): AsyncIterable<{ variant: number; picture: Blob }>;
  retry(): void;
}

export const VIEWPORT = token<Viewport>('viewport');

/** For a plugin that also runs without the viewport. */
export const findViewport = (get: Resolve): Viewport | undefined =>
  get(PLUGINS).running.some(({ id }) => id === 'viewport') ? get(VIEWPORT) : undefined;

export const hasStage: Condition = (get) => findViewport(get)?.stage !== undefined || 'reason.noModel';
