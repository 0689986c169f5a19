// What a cell means. Each reader gets the present value, to see through what a spreadsheet did to an untouched cell.
import type { Unit } from '../../contracts/conversion';
import { parseLength, plainDigits } from '../../contracts/length';
import { CATEGORIES } from '../../contracts/model';
import { fold } from '../../contracts/text';
import { InvalidInput } from '../../core';
import { centimetres } from './sheet';

const tidy = (text: string): string =>
  text
    .normalize()
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^['\s]+(?=[-=+@])/, '')
    .trim();

/** A cell may hold line breaks, and a setting is one line. */
export const readText = (cell: string, now: string): string => (tidy(cell) === tidy(now) ? now : tidy(cell));

const SCIENTIFIC = /^\d(?:[.,](\d+))?E\+\d+$/i;

/** Whether a spreadsheet that took `text` for a number would show `cell`: 123 for 00123, or 5.06E+12 for a barcode. */
function isShownAs(text: string, cell: string): boolean {
  if (!/^\d+(\.\d+)?$/.test(text) || !/^\d/.test(cell)) return false;
  const scientific = SCIENTIFIC.exec(cell);
  const shown = Number(cell.replace(',', '.'));
  if (scientific) return Number(Number(text).toExponential(Math.min(scientific[1]?.length ?? 0, 20))) === shown;
  // Zeros that were put in front are meant.
  return !/^0\d/.test(cell) && Number(text) === shown;
}

export function readSku(cell: string, now: string): string {
  if (isShownAs(now, cell)) return now;
  if (cell !== now && SCIENTIFIC.test(cell))
    throw new InvalidInput(`the spreadsheet has cut the SKU short to ${cell}. Format its column as text.`);
  return readText(cell, now);
}

const categoryKey = (text: string): string => fold(text).replace(/\band\b|[^\p{L}]/gu, '');

export function readCategories(cell: string, now: string[]): string[] {
  const names = cell.split(/[,;|\n،]/).filter((name) => name.trim());
  const found = names.map((name) => {
    const category = CATEGORIES.find((each) => categoryKey(each) === categoryKey(name));
    if (!category) throw new InvalidInput(`"${name.trim()}" is not a category. They are: ${CATEGORIES.join(', ')}.`);
    return category;
  });
  const wanted = new Set<string>(found);
  return wanted.size === now.length && now.every((each) => wanted.has(each)) ? now : [...wanted];
}

/** Metres. `unit` is the column's, for a bare number. */
export function readLength(cell: string, now: number, unit: Unit | undefined): number {
  if (/^[-–—]?$|^n\/?a$/i.test(cell)) return 0;
  const plain = plainDigits(cell.replace(/[０-９．]/g, (wide) => wide.normalize('NFKC')))
    .replace(/(?<=\d)\s(?=\d{3}\b)|(?<=\d)\.(?=\d{3}\.\d)/g, '')
    .replace(/^\d(\.\d+)?E[-+]\d\d$/i, (scientific) => Number(scientific).toFixed(4));
  const metres = Number(parseLength(plain, unit ?? 'm').toFixed(6));
  if (!(metres >= 0)) throw new InvalidInput(`"${cell}" is not a length. Write it like 180, 180 cm or 5' 11".`);
  if (!unit && metres > 0 && /^[\d.]+$/.test(plain))
    throw new InvalidInput(`${cell} has no unit. Add one, or name it in the header, as in "Width (cm)".`);
  if (centimetres(metres) === centimetres(now)) return now;
  const [, whole, rest, written] = /^([1-9]\d{0,2})\.(\d{3})(?!\d)\s*(.*)$/.exec(plain) ?? [];
  if (!whole || (written || unit) === 'm') return metres;
  // Nothing that is sold is a few millimetres long and measured to the micron.
  if ((written || unit) === 'mm' && Number(whole) < 10) return Number(whole + rest) / 1000;
  if (rest === '000' && Number(whole) >= 10) return metres;
  throw new InvalidInput(`${cell} may be ${whole}${rest} or ${whole} and a fraction. Give it fewer decimals, or none.`);
}

export function readWhole(cell: string, column: string): number | undefined {
  const number = Number(plainDigits(cell));
  if (!Number.isInteger(number) || number < 0) throw new InvalidInput(`"${cell}" is not a ${column}.`);
  return cell ? number : undefined;
}
