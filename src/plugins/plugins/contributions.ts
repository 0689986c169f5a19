import type { ContributionKind, KnownPlugin } from '../../core';
import { LANGUAGES, type Language, type Translator } from '../../services';

export interface ContributionGroup {
  title: string;
  count: number;
  /** Empty for a kind whose items have no names. */
  names: string[];
}

const NAMELESS: ContributionKind[] = [
  'viewportTools',
  'viewportOverlays',
  'effects',
  'finders',
  'buttons',
  'widgets',
  'services',
];

/** What a plugin adds, by kind. Empty until its code has loaded. */
export function contributionsOf({ plugin, outside }: KnownPlugin, i18n: Translator): ContributionGroup[] {
  if (!plugin) return [];
  const { commands = [], keys = [], panels = [], routes = [], slices = [], strings = {} } = plugin;
  // The translator has the texts of every plugin that ships, but an outside plugin's only while it runs.
  const titleOf = (key: string): string => strings[i18n.language]?.[key] ?? strings.en?.[key] ?? i18n.t(key);
  const named = {
    commands: commands.map(({ id }) => titleOf(id)),
    keys: keys.map(({ key }) => key),
    panels: panels.map(({ id }) => titleOf(`panel.${id}`)),
    routes: routes.map(({ path }) => path),
    slices: slices.map(({ key }) => key),
    ...outside?.onServer,
    strings: Object.keys(outside ? strings : LANGUAGES).map((language) => LANGUAGES[language as Language] ?? language),
  };
  return [
    ...Object.entries(named).map(([kind, names]) => ({ kind, count: names.length, names })),
    ...NAMELESS.map((kind) => ({ kind, count: plugin[kind]?.length ?? 0, names: [] })),
  ].flatMap(({ kind, ...rest }) => (rest.count ? { title: i18n.t(`plugins.kind.${kind}`), ...rest } : []));
}
