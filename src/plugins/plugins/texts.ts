import type { KnownPlugin } from '../../core';
import type { Translator } from '../../services';

/** The translator has the texts of every plugin that ships, but an outside plugin's only while it runs. */
export function textOf({ plugin }: KnownPlugin, key: string, i18n: Translator, fallback = key): string {
  const { strings } = plugin ?? {};
  return strings?.[i18n.language]?.[key] ?? strings?.en?.[key] ?? i18n.optional(key, fallback);
}

export function titleOf(known: KnownPlugin, i18n: Translator): string {
  return textOf(known, `plugin.${known.id}`, i18n, known.outside?.displayName || known.id);
}

export function descriptionOf(known: KnownPlugin, i18n: Translator): string {
  return textOf(known, `plugin.${known.id}.about`, i18n, known.outside?.description ?? '');
}

export function sortedByTitle(plugins: readonly KnownPlugin[], i18n: Translator): KnownPlugin[] {
  return plugins.toSorted((a, b) => titleOf(a, i18n).localeCompare(titleOf(b, i18n), i18n.language));
}
