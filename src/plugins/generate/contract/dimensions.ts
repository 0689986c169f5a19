// A product's size, as shops write it.
import { z } from 'zod';
import { METRES_IN, type Unit } from '../../../contracts/conversion';
import { sizeMessages } from './messages';
import { asThousands, normalise, NUMBER, UNIT_PATTERNS, unitNamed, valueOf } from '../../../contracts/length';
import type { Message } from '../../../contracts/message';

const SHORTEST = 0.05;
const LONGEST = 15;
const side = z.number().min(0.0001).max(LONGEST);

/** Metres, in the order width, length, height. A picture's `length` runs up the wall, and a chair's is its depth. */
export const sizeSchema = z.object({
  width: side,
  length: side,
  height: side.optional(),
  shape: z.enum(['round', 'oval']).optional(),
});
export type Size = z.infer<typeof sizeSchema>;

type SizeProblem = 'unreadable' | 'noUnit' | 'oneSide' | 'several' | 'notRound' | 'unlikely';
export type SizeReading = { size: Size; problem?: undefined } | { size?: undefined; problem: Message };

const MAX_TEXT = 200;
const word = (pattern: string): RegExp => new RegExp(`(?<!\\p{L})(?:${pattern})(?!\\p{L})`, 'u');
const ROUND = new RegExp(
  `[⌀∅]|${word('ø|round|circle|circular|dia|diam|diameter|rund|rond|redond[ao]|yuvarlak|daire|çap|çapı|دائري|دائرية|قطر').source}`,
  'u',
);
const OVAL = word('ovale?|بيضاوي|بيضاوية');
const SQUARE = word('square|kare|carré|مربع|مربعة');
/** ISO 216, in millimetres: each A size is the next two of these. */
const PAPER = [1189, 841, 594, 420, 297, 210, 148, 105];

// A unit or a label ends where its word does, or at the x of "160cmx230cm".
const END = String.raw`(?:(?<!\p{L})|(?=x(?!\p{L})|[^\p{L}]|$))`;
const { ft: FEET, in: INCHES } = UNIT_PATTERNS;
const ANY_UNIT = (['mm', 'cm', 'in', 'ft', 'm'] as const).map((unit) => UNIT_PATTERNS[unit]).join('|');
const LABEL = 'width|wide|length|long|depth|deep|height|high|[wldh]';
const SIDE =
  String.raw`(?:(?<![a-wyz])(${LABEL})[ :.]{0,2})?[ø⌀∅]? ?(${NUMBER}) ?` +
  String.raw`(?:(?:${FEET})\.?[ -]?(${NUMBER})(?! ?(?:${FEET})(?!')|\d) ?(?:(?:${INCHES})${END}\.?)?|(${ANY_UNIT})${END}\.?)?` +
  String.raw`(?: ?\(?(${LABEL})${END}\)?)?`;
const BY = ' ?(?:x|by) ?';
const RUN = new RegExp(String.raw`${SIDE}(?:${BY}${SIDE})*(?: ?\(?(?:${ANY_UNIT})${END})?`, 'gu');
const LAST_UNIT = new RegExp(String.raw`(?<![a-z])(${ANY_UNIT})\)?$`, 'u');

interface WrittenSide {
  number: string;
  unit?: Unit;
  inches?: string;
  label?: string;
}

/** Guesses a unit only where no other is plausible: 160x230 is centimetres, but 24x36 and 96x120 may be inches. */
function evidentUnit(numbers: number[]): Unit | undefined {
  const longest = Math.max(...numbers);
  if (longest > 1000) return 'mm';
  const metric = longest > 170 || (longest >= 100 && numbers.every((number) => number % 5 === 0));
  return metric && longest <= 500 ? 'cm' : undefined;
}

const isLikely = (sides: number[]): boolean =>
  Math.max(...sides) <= LONGEST &&
  Math.min(...sides) >= 0.0001 &&
  (sides.toSorted((a, b) => b - a)[1] ?? sides[0]!) >= SHORTEST;

function metresOf(written: WrittenSide[], otherwise: Unit | undefined): number[] | SizeProblem {
  const shared =
    written.findLast(({ unit }) => unit)?.unit ??
    otherwise ??
    evidentUnit(written.map(({ number }) => valueOf(number)));
  if (!shared) return 'noUnit';
  // The mark in 1,600 is a decimal or a thousands mark. Only one of the two can give a likely size.
  const readings = [false, true].map((thousands) =>
    written.map(({ number, unit = shared, inches = '0' }) => {
      const value = (thousands ? asThousands(number) : undefined) ?? valueOf(number);
      return Number((value * METRES_IN[unit] + valueOf(inches) * METRES_IN.in).toFixed(6));
    }),
  );
  return readings.find(isLikely) ?? 'unlikely';
}

/** Labels put the sides in order. A side without one keeps its place. */
function inOrder(sides: number[], written: WrittenSide[]): number[] {
  const labels = written.map(({ label }) => label?.[0]);
  const order = labels.includes('l') && labels.includes('d') && !labels.includes('w') ? 'ldh' : 'wldh';
  const rank = (at: number): number => (labels[at] ? order.indexOf(labels[at]) : at);
  return [...sides.keys()].toSorted((a, b) => rank(a) - rank(b)).map((at) => sides[at]!);
}

function readRun(run: string, whole: string, unit: Unit | undefined): Size | SizeProblem {
  const written = [...run.matchAll(new RegExp(SIDE, 'gu'))].map(
    ([, before, number, inches, name, after]): WrittenSide => ({
      number: number!,
      inches,
      unit: inches ? 'ft' : unitNamed(name),
      label: before ?? after,
    }),
  );
  if (written.length > 3) return 'several';
  const round = ROUND.test(whole);
  if (written.length === 1 && !round && !SQUARE.test(whole)) return 'oneSide';
  const metres = metresOf(written, unitNamed(LAST_UNIT.exec(run)?.[1]) ?? unit);
  if (typeof metres === 'string') return metres;
  const [width, length = width, height] = inOrder(metres, written) as [number, number?, number?];
  const size = { width, length, ...(height && { height }) };
  if (OVAL.test(whole)) return { ...size, shape: 'oval' };
  if (!round) return size;
  if (width === length) return { ...size, shape: 'round' };
  // A round table: Ø 120 x 75 cm.
  const standing = !height && (/^[ø⌀∅]/.test(run.trim()) || written.some(({ label }) => label?.[0] === 'h'));
  return standing ? { width, length: width, height: length, shape: 'round' } : 'notRound';
}

/** Whether two sizes are equal within a shop's rounding, as when one is given in two units. */
const agree = (a: Size, b: Size): boolean =>
  [Math.min, Math.max].every((pick) => Math.abs(pick(a.width, a.length) / pick(b.width, b.length) - 1) < 0.08);

function read(input: string, unit: Unit | undefined): Size | SizeProblem {
  if (input.length > MAX_TEXT) return 'unreadable';
  const text = normalise(input, unit);
  if (/^\s*-\s*\d/.test(text)) return 'unlikely';
  const runs = [...text.matchAll(RUN)].map(([run]) => run);
  const crossed = runs.filter((run) => new RegExp(`${BY}.*\\d`).test(run));
  const papers = [...text.matchAll(/(?<![\p{L}\d])a([0-6])(?![\p{L}\d])/gu)].map(([, number]) => Number(number));
  if (papers.length && !crossed.length)
    return papers.length > 1 ? 'several' : { width: PAPER[papers[0]! + 1]! / 1000, length: PAPER[papers[0]!]! / 1000 };
  const readings = (crossed.length ? crossed : runs).map((run) => readRun(run, text, unit));
  const [first, ...others] = readings;
  if (!first || typeof first === 'string') return first ?? 'unreadable';
  return others.every((other) => typeof other !== 'string' && agree(first, other)) ? first : 'several';
}

/**
 * Reads the size in a text such as `160x230`, `5'3" x 7'7"`, `Ø 120 cm` or `Large / 24 x 36 in`.
 * `unit` is for numbers that have none. An ambiguous text gives a problem.
 */
export function parseSize(text: string, unit?: Unit): SizeReading {
  const reading = read(text, unit);
  if (typeof reading !== 'string') return { size: reading };
  const quoted = { text: text.trim().slice(0, MAX_TEXT) };
  if (reading !== 'unlikely') return { problem: sizeMessages[reading](quoted) };
  return { problem: sizeMessages.unlikely({ ...quoted, centimetres: SHORTEST * 100, metres: LONGEST }) };
}

/** Like `parseSize`, but builds no message. For searching many texts, most of which hold no size. */
export function findSize(text: string, unit?: Unit): Size | undefined {
  const reading = read(text, unit);
  return typeof reading === 'string' ? undefined : reading;
}

/** In centimetres, as `parseSize` reads it. */
export function formatSize({ width, length, height, shape }: Size): string {
  const sides = [width, ...(shape === 'round' ? [] : [length]), ...(height ? [height] : [])];
  const text = `${sides.map((metres) => Number((metres * 100).toFixed(1))).join(' × ')} cm`;
  return shape === 'round' ? `Ø ${text}` : shape ? `${text} oval` : text;
}

/** The name that shoppers see: the shop's own text if it has a unit, and otherwise the size in centimetres. */
export function variantNameOf(text: string, size: Size): string {
  const hasUnit = new RegExp(String.raw`\d ?\(?(?:${ANY_UNIT})${END}|(?<!\p{L})a[0-6]`, 'u').test(normalise(text));
  return hasUnit ? text.replace(/[\s\p{Cc}]+/gu, ' ').trim() : formatSize(size);
}

/** The first of the `others` that is larger, if they run from small to large. A new size goes before it. */
export function nextLarger<T extends { size: Size }>(size: Size, others: T[]): T | undefined {
  const areaOf = ({ width, length }: Size): number => width * length;
  const areSorted = others.every((other, at) => !at || areaOf(others[at - 1]!.size) <= areaOf(other.size));
  return areSorted ? others.find((other) => areaOf(other.size) > areaOf(size)) : undefined;
}
