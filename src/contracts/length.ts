import { METRES_IN, type Unit } from './conversion';
import { MessageError, type Message } from './message';
import { lengthMessages } from './messages';

const MAX_TEXT = 100;
/** No product, and no place in a scene, is further than this many metres. */
const FURTHEST = 100;
export const NUMBER = String.raw`(?:\d+[ -])?\d{1,2}/(?:2|4|8|16)(?!\d)|\d+(?:\.\d+)?|\.\d+`;

export const UNIT_PATTERNS: Record<Unit, string> = {
  m: 'm|met(?:er|re)s?|م|متر',
  cm: 'cm|centimet(?:er|re)s?|santim|سم',
  mm: 'mm|millimet(?:er|re)s?|مم',
  in: `in|inch(?:es)?|inç|"|''|″|”|بوصة`,
  ft: `ft|feet|foot|fit|'|′|’|قدم`,
};

/** Arabic and Persian digits as Latin ones, and any decimal mark as a point. */
export const plainDigits = (text: string): string =>
  text
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) & 15))
    .replace(/[,٫]/g, '.')
    .replaceAll('−', '-')
    .replace(/\p{Cf}/gu, '');

export const unitNamed = (name = ''): Unit | undefined =>
  (Object.keys(UNIT_PATTERNS) as Unit[]).find((unit) => new RegExp(`^(?:${UNIT_PATTERNS[unit]})$`).test(name));

export function valueOf(number: string): number {
  const [, whole = 0, above, below] = /^(?:(\d+)[ -])?(\d+)\/(\d+)$/.exec(number) ?? [];
  return below ? Number(whole) + Number(above) / Number(below) : Number(number);
}

/** Gives each symbol one spelling, and removes unambiguous thousands separators and exponents. */
export function normalise(text: string, unit?: Unit): string {
  const signs = plainDigits(text.replace(/[¼-¾⅛-⅞]/g, ' $&').replace(/[´`‘]/g, "'"))
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('⁄', '/')
    .replace(/[′’']{2}|“/g, '"')
    .replace(/[×✕✖*х]/g, 'x')
    .replace(/\s+/g, ' ');
  const inMillimetres = unit === 'mm' || signs.includes('mm');
  return (inMillimetres ? signs.replace(/(?<=(?<![\d.])\d{1,2}) (?=\d{3}(?!\d))/g, '') : signs)
    .replace(/(?<=\d)\.(?=\d{3}\.\d)/g, '')
    .replace(/\d(?:\.\d+)?e[-+]0\d/g, (number) => String(Number(number)));
}

/** The value of a number such as 1.600 if its mark separates thousands. Undefined if it cannot. */
export const asThousands = (number: string): number | undefined =>
  /^[1-9]\d{0,2}\.\d{3}$/.test(number) ? Number(number.replace('.', '')) : undefined;

export type LengthReading = { metres: number; problem?: undefined } | { metres?: undefined; problem: Message };

const LENGTH = new RegExp(String.raw`^([-+]?) ?(${NUMBER})\.? ?(.*?)\.?$`);
const FEET_AND_INCHES = new RegExp(
  String.raw`^(\d+) ?(?:${UNIT_PATTERNS.ft})[ -]*(${NUMBER}) ?(?:${UNIT_PATTERNS.in})?$`,
);

/**
 * Reads a length as people type it, such as `180cm`, `1,8 m`, `1,800 mm` or `5'11"`. A bare number is in `bare`.
 * Where a mark may separate either decimals or thousands, and both give a likely length, it asks.
 */
export function readLength(given: string, bare?: Unit): LengthReading {
  const text = given.trim().slice(0, MAX_TEXT);
  // The patterns below take cubic time on a long run of digits.
  const plain = text.length < MAX_TEXT ? normalise(text, 'mm').trim() : '';
  const [, feet, inches] = FEET_AND_INCHES.exec(plain) ?? [];
  if (inches) return { metres: Number(feet) * METRES_IN.ft + valueOf(inches) * METRES_IN.in };
  const [, sign, number, written] = LENGTH.exec(plain) ?? [];
  if (!number || (written && !unitNamed(written))) return { problem: lengthMessages.unreadable({ text }) };
  const decimal = valueOf(number);
  const unit = unitNamed(written) ?? bare ?? (decimal ? undefined : 'm');
  if (!unit) return { problem: lengthMessages.noUnit({ text }) };

  const metres = (value: number): LengthReading => ({ metres: (sign === '-' ? -value : value) * METRES_IN[unit] });
  const thousands = asThousands(number);
  // Inches are often given in eighths, as in 1.125.
  if (!thousands || unit === 'in' || thousands * METRES_IN[unit] > FURTHEST) return metres(decimal);
  // No product is a few millimetres long and measured to the micron.
  if (unit === 'mm' && decimal < 10) return metres(thousands);
  return { problem: lengthMessages.ambiguous({ text, thousands: String(thousands), decimal, unit }) };
}

/** Like `readLength`, but it throws the problem. */
export function metresIn(text: string, bare?: Unit): number {
  const { metres, problem } = readLength(text, bare);
  if (problem) throw new MessageError(problem);
  return metres;
}
