import { METRES_IN, type Unit } from './conversion';

const MAX_TEXT = 100;
const NUMBER = String.raw`([-+]?(?:\d+\.?\d*|\.\d+))`;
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

/** Metres for a length as people type it, such as `180cm`, `1,8 m` or `5'11"`. A bare number is in `unit`. NaN for anything else. */
export function parseLength(text: string, unit: Unit): number {
  const plain = plainDigits(text).trim().toLowerCase();
  // The patterns below take cubic time on a long run of digits.
  if (plain.length > MAX_TEXT) return Number.NaN;
  const mixed = new RegExp(`^(\\d+)\\s*(?:${UNIT_PATTERNS.ft})[\\s-]*${NUMBER}\\s*(?:${UNIT_PATTERNS.in})?$`).exec(
    plain,
  );
  if (mixed) return Number(mixed[1]) * METRES_IN.ft + Number(mixed[2]) * METRES_IN.in;
  const [, number, written] = new RegExp(`^${NUMBER}\\s*(.*?)\\.?$`).exec(plain) ?? [];
  const meant = written
    ? (Object.keys(UNIT_PATTERNS) as Unit[]).find((each) => new RegExp(`^(?:${UNIT_PATTERNS[each]})$`).test(written))
    : unit;
  return meant ? Number(number) * METRES_IN[meant] : Number.NaN;
}
