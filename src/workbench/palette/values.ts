// Parses typed text into the value of one argument.
import { plainDigits, readLength } from '../../contracts/length';
import type { Message } from '../../contracts/message';
import type { Command, Fields, Resolve } from '../../core';
import { I18N, OPEN_MODEL, PREFERENCES } from '../../services';
import type { Argument } from '../kit/arguments';
import { choicesOf, shownValue } from '../kit/call-labels';
import { parseNumber, valueLabel } from '../kit/labels';
import { lengthUnit } from '../kit/number-fields';
import { wordsOf, wordsOfId, type Searchable } from './matching';

export interface Option extends Searchable {
  value: unknown;
  label: string;
}

export function currentValues(get: Resolve, command: Command): Fields {
  return command.current?.(get) ?? (command.kind === 'edit' ? get(OPEN_MODEL).settings : {});
}

/** What there is to choose from, or undefined where the value is typed. */
export function optionsOf(get: Resolve, command: Command, { name, kind, options }: Argument): Option[] | undefined {
  const fixed: unknown[] = kind === 'boolean' ? [true, false] : options;
  const choices =
    choicesOf(get, command, name) ??
    (fixed.length ? fixed.map((value) => ({ value, label: valueLabel(get(I18N), command, name, value) })) : undefined);
  return choices?.map(({ value, label }) => ({
    value,
    label,
    words: wordsOf(label),
    aliases: typeof value === 'boolean' ? (value ? ' on true yes' : ' off false no') : wordsOfId(String(value)),
  }));
}

/** What choosing an option gives. In an argument that is a list, it is added or taken out. */
export function valueWith({ kind }: Argument, current: unknown, value: unknown): unknown {
  if (kind !== 'choices') return value;
  const chosen = (current ?? []) as unknown[];
  return chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
}

function numberFor(get: Resolve, { isLength, max = Infinity }: Argument, text: string): number {
  // Rounding to twelve digits removes floating-point noise, as in 180 × 0.01.
  if (isLength) return Number(readLength(text, get(PREFERENCES).get(lengthUnit)).metres?.toPrecision(12));
  // Turkish writes the per cent sign first.
  const share = /^[%٪]\s*(.+)$|^(.+?)\s*[%٪]$/.exec(text);
  if (share && max <= 10) return parseNumber(share[1] ?? share[2]!) / 100;
  return parseNumber(text.replace(/\s*(?:°|deg)$/, ''));
}

/** For a length that can be read in two ways. */
function questionAbout(get: Resolve, { isLength }: Argument, text: string): Message | undefined {
  const problem = isLength ? readLength(text, get(PREFERENCES).get(lengthUnit)).problem : undefined;
  return problem?.code === 'length.ambiguous' ? problem : undefined;
}

/** Undefined where the text is not of the argument's kind at all. `valid` is false for one that its schema refuses. */
export function typedValue(
  get: Resolve,
  command: Command,
  argument: Argument,
  text: string,
): { value: unknown; valid: boolean } | undefined {
  let value: unknown = text;
  if (argument.kind === 'number') value = numberFor(get, argument, text);
  if (argument.kind === 'colour') {
    const digits = /^#?([\da-f]{6})$|^#([\da-f]{3})$/i.exec(plainDigits(text));
    value = digits && `#${digits[1] ?? digits[2]!.replace(/./g, '$&$&')}`;
  }
  if (questionAbout(get, argument, text)) return { value: text, valid: false };
  if (!text || value === null || Number.isNaN(value)) return undefined;
  return { value, valid: command.args.shape[argument.name].safeParse(value).success };
}

/** What the argument takes, or a question about the text that was `typed` for it. */
export function expectation(get: Resolve, command: Command, argument: Argument, typed = ''): string {
  const { kind, min, max, isLength } = argument;
  const { t } = get(I18N);
  const question = questionAbout(get, argument, typed);
  if (question) return t(question);
  if (kind !== 'number') return t(kind === 'colour' ? 'palette.expect.colour' : 'palette.expect.text');
  if (min === undefined || max === undefined || max >= 1e6)
    return t(isLength ? 'palette.expect.length' : 'palette.expect.number');
  const least = shownValue(get, command, argument, min);
  const most = shownValue(get, command, argument, max);
  return t(isLength ? 'palette.expect.lengths' : 'palette.expect.range', { min: least, max: most });
}
