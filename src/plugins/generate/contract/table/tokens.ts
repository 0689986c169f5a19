// The parts of a SKU, a name or a file's name, and which of them name a size.
import { METRES_IN } from '../../../../contracts/conversion';
import { plainDigits } from '../../../../contracts/length';
import { fold } from '../../../../contracts/text';
import type { Size } from '../dimensions';

const MAX_TOKENS = 24;
const TOKEN = /\d+(?:x\d+)+|(?<![\p{L}\d])a[0-6](?![\p{L}\d])|\d+|\p{L}+/gu;

/** Runs of letters or of digits. 160x230 and A2 stay whole, and 080 is 80. */
export function tokensOf(text: string): string[] {
  const plain = fold(plainDigits(text.slice(0, 300))).replace(/(?<=\d) ?[x×] ?(?=\d)/g, 'x');
  return (plain.match(TOKEN) ?? []).slice(0, MAX_TOKENS).map((token) => token.replace(/(?<!\d)0+(?=\d)/g, ''));
}

/** The same however the words are separated, or if they are not. */
export const keyOf = (tokens: readonly string[]): string => tokens.join(' ').replace(/(?<!\d) | (?!\d)/g, '');

const PAPER_WIDTHS = [0.841, 0.594, 0.42, 0.297, 0.21, 0.148, 0.105];
const SIZE_WORDS = /^(?:x{0,3}[sl]|m|small|medium|large|cm|mm|in|ft)$/;

/** The ways in which a code writes a size: 160, 230, 160230 or 160x230, in any unit, or A2. */
export function sizeTokens({ width, length }: Size): Set<string> {
  const tokens = (['cm', 'mm', 'in', 'ft'] as const).flatMap((unit) => {
    const exact = [width, length].map((side) => side / METRES_IN[unit]);
    const isWhole = exact.every((side) => Math.abs(side - Math.round(side)) < 0.01);
    if (!isWhole && unit !== 'cm') return [];
    const sides = exact.map((side) => String(Math.round(side)));
    const pairs = [sides, sides.toReversed()].flatMap(([first, second]) =>
      ['x', '', '0'].map((between) => first + between + second),
    );
    return [...sides, ...pairs];
  });
  const paper = PAPER_WIDTHS.indexOf(Math.min(width, length));
  return new Set(paper < 0 ? tokens : [...tokens, `a${paper}`]);
}

/** Whether a number is a part of its own in a SKU, and not the end of a word. */
export const standsAlone = (number: string, sku: string): boolean => sku.split(/(?:^|[^\p{L}\d])0*/u).includes(number);

export interface Stem {
  tokens: string[];
  /** The SKU names its size, so that what is left stands for the product. */
  isSure: boolean;
}

/** A SKU without its size: ALBA-CRM for ALBA-CRM-120, and for ALBA-120-CRM. */
export function stemOf(sku: string, sizes: ReadonlySet<string>): Stem {
  const all = tokensOf(sku);
  const isSize = (token = ''): boolean => sizes.has(token) || /^\d+x\d/.test(token);
  const bare = all.length > 1 && SIZE_WORDS.test(all.at(-1)!) ? all.slice(0, -1) : all;
  const last = bare.findLastIndex(isSize);
  if (last < 1) return { tokens: bare, isSure: bare !== all };
  // ALBA-160-230 has both sides, and N230-160 is design 230.
  const before = bare[last - 1]!;
  const isPair = last > 1 && before !== bare[last] && isSize(before) && standsAlone(before, sku);
  return { tokens: bare.toSpliced(isPair ? last - 1 : last, isPair ? 2 : 1), isSure: true };
}
