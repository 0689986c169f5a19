import type { Command, Condition, Fields, Resolve } from '../../core';
import type { Icon } from './contributions';

/** A thing that the palette can find, and the command that choosing it runs. */
export interface Found {
  title: string;
  /** Shown beside the title and searched with it, as a SKU is. */
  detail?: string;
  command: Command;
  args?: Fields;
  /** A panel that shows it, which is brought to the front. */
  panel?: string;
}

/** Lets the palette find a plugin's own things. It has `list`, or `search` for what only the server knows. */
export interface Finder {
  /** The translation key of its heading. */
  title: string;
  icon?: Icon;
  when?: readonly Condition[];
  /** Every item. The palette matches and ranks them. */
  list?(get: Resolve): Found[];
  /** The matches, best first. It is asked when typing pauses. */
  search?(query: string, get: Resolve, signal: AbortSignal): Promise<Found[]>;
}

declare module '../../core/plugin' {
  interface Plugin {
    finders?: readonly Finder[];
  }
}
