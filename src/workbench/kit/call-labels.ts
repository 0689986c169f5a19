// A command with its arguments, in words: for the palette, the history and lists of keys.
import { fold } from '../../contracts/text';
import type { Choice, Command, Fields, Resolve } from '../../core';
import { I18N } from '../../services';
import { describeArguments, type Argument } from './arguments';
import { fieldLabel, valueLabel } from './labels';
import { lengthLabel } from './setting-labels';

/** The choices that are known only at run time. There are none while, say, no model is open. */
export function choicesOf(get: Resolve, command: Command, name: string): Choice[] | undefined {
  try {
    return command.choices?.[name]?.(get);
  } catch {
    return [];
  }
}

export function shownValue(get: Resolve, command: Command, { name, kind, isLength }: Argument, value: unknown): string {
  const i18n = get(I18N);
  if (isLength && typeof value === 'number') return lengthLabel(get, value);
  if (kind === 'colour' && typeof value === 'string') return `#${value.replace('#', '')}`;
  const choice = value === undefined ? undefined : choicesOf(get, command, name)?.find((each) => each.value === value);
  return choice?.label ?? valueLabel(i18n, command, name, value);
}

/** Such as "Oak, Roughness 0.4". What means nothing to a reader, such as a file's hash, is left out. */
export function argumentsLabel(get: Resolve, command: Command, args: Fields = {}): string {
  const given = describeArguments(command).filter(({ name }) => name in args);
  const parts = given.flatMap((argument) => {
    const { name, required } = argument;
    const value = args[name];
    const label = fieldLabel(get(I18N), command, name);
    const shown = shownValue(get, command, argument, value);
    if (!shown || shown.includes('[object') || (shown === value && /^[\da-f-]{16}/.test(shown))) return [];
    if (command.choices?.[name] || (required && given.length === 1) || fold(shown).includes(fold(label))) return shown;
    return label === name ? [] : `${label} ${shown}`;
  });
  return parts.join(', ');
}

/** Such as "Look from: Front". */
export function callLabel(get: Resolve, command: Command, args?: Fields): string {
  return [get(I18N).t(command.id), argumentsLabel(get, command, args)].filter(Boolean).join(': ');
}
