// What `src/viewer.ts` may use of `plinth/plugin`. Each function only gives types, so the viewer ships none of this.
import type { Strings } from '../core';
import type { Translate } from '../services/i18n';
import type { Variant } from '../viewer/api';
import type { Effect } from '.';

export interface ViewerContext {
  /** The plugin's text in the shopper's language, or else in English. `values` fill in `{{name}}`. */
  t: Translate;
  /** `en`, `tr` or `ar`. */
  language: string;
  /** The variant on screen. */
  variant: Variant;
}

/** A text is a paragraph, a pair is a label with its value, and a node goes in as it is. Text is never read as HTML. */
export type PanelContent = readonly (string | readonly [label: string, value: string] | Node | false | undefined)[];

export interface ViewerButton<T> {
  /** The key of its name, which is also its panel's title. */
  title: string;
  /** The `d` of an SVG path, stroked on a 24 × 24 grid. */
  icon: string;
  panel(value: T, context: ViewerContext): PanelContent;
}

/** What shoppers get of one slice, on each variant that publishes it. `T` is the slice's `public` fields. */
export interface SliceViewer<T> {
  /** The slice's key. */
  slice: string;
  strings?: Strings;
  effect?: Effect<T>;
  button?: ViewerButton<T>;
}

export function defineViewer<T>(viewer: SliceViewer<T>): SliceViewer<T> {
  return viewer;
}

export function defineEffect<T>(effect: Effect<T>): Effect<T> {
  return effect;
}
