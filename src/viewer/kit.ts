// What a plugin's `viewer.ts` builds on. Outside plugins have the smaller API of `plugin-api/viewer.ts`.
import type { Vector } from '../contracts/facts';
import type { ReleaseVariant } from '../contracts/release';
import type { Effect } from '../stage';
import type { ArOptions } from './ar/links';
import type { Host } from './host';
import type { Session } from './session';

export { importChunk } from './chunk';
export { iconButton, setButton } from './controls/button';
export { deviceOf } from './device';
export { create, isOwnPage } from './dom';
export { inLanguage, languageOf } from './language';
export { unitsOf } from './units';
export type { Host, Session };

/** What a shopper did with a variant: saw it in 3D, opened it in AR, or saved it. */
export type Use = 'view' | 'ar' | 'collection';

/** Whether the page leaves a control on screen, by its name in the `hide` attribute. */
export type Wants = (name: string) => boolean;

export interface Control {
  element: HTMLElement;
  /** Among the round buttons at the side, or in the bar below. */
  place: 'tools' | 'bar';
  /** Called whenever the session or an attribute changes. */
  update(wants: Wants): void;
}

/** A slice's value in a variant: by default the one on screen. One that was published without the plugin has none. */
export type ReadSlice<T> = (variant?: ReleaseVariant) => T | undefined;

/** What a plugin adds to the viewer. */
export interface ViewerHalf<T> {
  /**
   * The key of the slice that `effect`, `control`, `ar` and `statedSize` show. They run only for a release that has it.
   * Without a slice, `control` runs while the plugin's server half is on.
   */
  slice?: string;
  /** It stays from variant to variant. */
  effect?: Effect<T>;
  control?(session: Session, read: ReadSlice<T>): Control;
  /** The CSS of its control. */
  style?: string;
  ar?(value: T): Partial<ArOptions>;
  /** The width, height and depth that the shop states, for the rulers. Zero where it states none. */
  statedSize?(value: T): Vector;
  /** Called while the plugin's server half is on. */
  onUse?(host: Host, use: Use, variant: number): void;
}

export function defineViewer<T>(half: ViewerHalf<T>): ViewerHalf<T> {
  return half;
}
