import type { ContributionKind, KnownPlugin } from '../../core';
import { LANGUAGES, type Language, type Translator } from '../../services';
import { textOf } from './texts';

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
export function contributionsOf(known: KnownPlugin, i18n: Translator): ContributionGroup[] {
  const { plugin, outside } = known;
  if (!plugin) return [];
  const { commands = [], keys = [], panels = [], routes = [], slices = [], strings = {} } = plugin;
  const named = {
    commands: commands.map(({ id }) => textOf(known, id, i18n)),
    keys: keys.map(({ key }) => key),
    panels: panels.map(({ id }) => textOf(known, `panel.${id}`, i18n)),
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
