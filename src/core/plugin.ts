import type { Command } from './command';
import type { Service } from './container';
import type { KeyBinding } from './keymap';
import type { Slice } from './slice';

/** Translations by language, then by key. */
export type Strings = Record<string, Record<string, string>>;

/**
 * A plugin is data, with no `activate()`. The host registers each contribution, so it can also remove each one. The
 * workbench adds its own kinds of contribution to this interface.
 */
export interface Plugin {
  id: string;
  /** Plugins that must run for this one to run. */
  requires?: readonly string[];
  strings?: Strings;
  services?: readonly Service[];
  slices?: readonly Slice[];
  commands?: readonly Command[];
  keys?: readonly KeyBinding[];
}

export type ContributionKind = Exclude<keyof Plugin, 'id' | 'requires' | 'strings'>;
export type Contribution<K extends ContributionKind> = NonNullable<Plugin[K]>[number];

export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}
