// Labels are translation keys derived from ids. For the command `shadows.set`, the argument `softness` is
// `shadows.field.softness`, and its value `high` is `shadows.field.softness.high`.
import { plainDigits } from '../../contracts/length';
import type { Command } from '../../core';
import type { Translator } from '../../services';

const keyOf = ({ id }: Command, field: string): string => `${id.split('.')[0]}.field.${field}`;

export function fieldLabel(i18n: Translator, command: Command, field: string): string {
  return i18n.optional(keyOf(command, field), field);
}

export function valueLabel(i18n: Translator, command: Command, field: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => valueLabel(i18n, command, field, item)).join(', ');
  if (typeof value === 'boolean') return i18n.t(value ? 'common.on' : 'common.off');
  if (typeof value === 'number') return i18n.number(value, { maximumFractionDigits: 3 });
  return value === null || value === undefined
    ? ''
    : i18n.optional(`${keyOf(command, field)}.${String(value)}`, String(value));
}

/** A number as people type it: with a decimal comma, or in Arabic or Persian digits. NaN for anything else. */
export function parseNumber(text: string): number {
  const latin = plainDigits(text).trim();
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(latin) ? Number(latin) : Number.NaN;
}

/** Like `parseNumber`, but it throws for anything else. */
export function numberIn(i18n: Translator, text: string): number {
  const number = parseNumber(text);
  if (Number.isNaN(number)) throw i18n.error('common.notNumber', { text });
  return number;
}
