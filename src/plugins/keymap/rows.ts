// What the keymap panel and the sheet list: each command, once for each set of arguments that has keys.
import { fold } from '../../contracts/text';
import { KEYMAP, keycapsOf, PLUGINS, type Resolve } from '../../core';
import { I18N } from '../../services';
import { argumentsLabel, callLabel } from '../../workbench/kit';
import { isCall, isRule, ruleOf, type Call } from './changes';
import { USER_KEYS } from './user-keys';
import type { View } from './view';

export interface Shortcut {
  key: string;
  caps: string[];
  /** What else these keys run. */
  clashes: string[];
}

export interface KeymapRow {
  call: Call;
  title: string;
  detail: string;
  shortcuts: Shortcut[];
  changed: boolean;
  /** No running plugin has the command. */
  missing: boolean;
}

export function rowsOf(get: Resolve): KeymapRow[] {
  const keymap = get(KEYMAP);
  const { added, removed } = get(USER_KEYS).state.changes;
  const i18n = get(I18N);
  const commands = new Map(
    get(PLUGINS)
      .all('commands')
      .map((command) => [command.id, command]),
  );
  const active = keymap.bindings.map((binding) => ({ rule: ruleOf(binding), binding }));
  const waiting = added.filter(({ command }) => !commands.has(command));
  const rules = [...keymap.defaults.map(ruleOf), ...added];

  const ids = new Set([...commands.keys(), ...waiting.map(({ command }) => command)]);
  const rows = [...ids].flatMap((id) => {
    const command = commands.get(id);
    const all: Call[] = [
      ...(command && !command.hidden ? [{ command: id }] : []),
      ...rules.filter((rule) => rule.command === id),
    ];
    return all
      .filter((call, at) => all.findIndex((other) => isCall(other, call)) === at)
      .map(({ args }): KeymapRow => {
        const call = { command: id, ...(args && { args }) };
        const own = [...active.map(({ rule }) => rule), ...waiting].filter((rule) => isCall(rule, call));
        return {
          call,
          title: i18n.optional(id, id),
          detail: args ? (command && argumentsLabel(get, command, args)) || JSON.stringify(args) : '',
          changed: [...added, ...removed].some((rule) => isCall(rule, call)),
          missing: !command,
          shortcuts: own.map((rule) => {
            const binding = active.find((each) => isRule(each.rule, rule))?.binding;
            const clashes = binding ? keymap.clashes(binding) : [];
            return {
              key: rule.key,
              caps: keycapsOf(rule.key.split(' '), keymap.apple),
              clashes: clashes.map((other) => callLabel(get, other.command, other.args)),
            };
          }),
        };
      });
  });
  const { compare } = new Intl.Collator(i18n.language);
  return rows.toSorted((a, b) => compare(a.title, b.title));
}

export const FILTER_TESTS: Record<View['filter'], (row: KeymapRow) => boolean> = {
  all: () => true,
  bound: ({ shortcuts }) => shortcuts.length > 0,
  changed: ({ changed }) => changed,
  clashing: ({ shortcuts }) => shortcuts.some(({ clashes }) => clashes.length),
};

const keyWords = (text: string): string[] =>
  fold(text)
    .replace(/\b(?:cmd|mod|control)\b|⌘/g, 'ctrl ')
    .split(/[\s+]+/)
    .filter(Boolean);

/** Matches words of the title or the id, or keys such as `ctrl+s`. A single character only matches a key. */
export function matches({ call, title, detail, shortcuts }: KeymapRow, search: string): boolean {
  const words = fold(search).split(/\s+/);
  const keys = keyWords(search);
  const hasKeys = ({ key, caps }: Shortcut): boolean =>
    keys.every((part) => keyWords(`${key} ${caps.join(' ')}`).includes(part));
  if (keys.length && shortcuts.some(hasKeys)) return true;
  return fold(search).length !== 1 && words.every((word) => fold(`${title} ${detail} ${call.command}`).includes(word));
}
