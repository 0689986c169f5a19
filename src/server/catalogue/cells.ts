// Parses cells. Each reader gets the current value, to recognise a cell that a spreadsheet only reformatted.
import { CATEGORY_NAMES } from '../../contracts/category-names';
import type { Unit } from '../../contracts/conversion';
import { plainDigits, readLength } from '../../contracts/length';
import type { Message } from '../../contracts/message';
import { lengthMessages } from '../../contracts/messages';
import { CATEGORIES } from '../../contracts/model';
import { fold } from '../../contracts/text';
import { InvalidInput } from '../../core';
import { rowMessages } from './messages';
import { centimetres } from './sheet';

const tidy = (text: string): string =>
  text
    .normalize()
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^['\s]+(?=[-=+@])/, '')
    .trim();

/** A cell may hold line breaks, and a setting is one line. */
export const readText = (cell: string, current: string): string =>
  tidy(cell) === tidy(current) ? current : tidy(cell);

const SCIENTIFIC = /^\d(?:[.,](\d+))?E\+\d+$/i;

/** Whether a spreadsheet that took `text` for a number would show `cell`: 123 for 00123, or 5.06E+12 for a barcode. */
function isShownAs(text: string, cell: string): boolean {
  if (!/^\d+(\.\d+)?$/.test(text) || !/^\d/.test(cell)) return false;
  const scientific = SCIENTIFIC.exec(cell);
  const shown = Number(cell.replace(',', '.'));
  if (scientific) return Number(Number(text).toExponential(Math.min(scientific[1]?.length ?? 0, 20))) === shown;
  // A spreadsheet never adds leading zeros, so the user typed them.
  return !/^0\d/.test(cell) && Number(text) === shown;
}

const MONTHS = ['en', 'tr', 'ar', 'de', 'fr'].flatMap((language) =>
  Array.from({ length: 12 }, (_, month): [string, number] => {
    const name = new Date(Date.UTC(2001, month, 15)).toLocaleString(language, { month: 'short', timeZone: 'UTC' });
    return [fold(name).slice(0, 3), month + 1];
  }),
);

/** The numbers in a text that could be a date, with a month's name as its number. Undefined for any other text. */
function dateParts(text: string): number[] | undefined {
  const parts = fold(plainDigits(text)).match(/\d+|\p{L}+/gu) ?? [];
  const numbers = parts.map((part) =>
    /^\d{1,4}$/.test(part)
      ? Number(part)
      : part.length <= 9
        ? MONTHS.find(([name]) => part.startsWith(name))?.[1]
        : undefined,
  );
  return parts.length >= 2 && parts.length <= 3 && !numbers.includes(undefined) ? (numbers as number[]) : undefined;
}

/** As spreadsheets show a date: 10-Mar, Mar-27, 10.Eki, 10/03/2027 or 2027-03-10. */
const SHOWN_DATE =
  /^(?:\d\d?[-. ]\p{L}{3,6}\.?(?:[-. ]\d\d)?|\p{Lu}\p{Ll}{2}[-. ]\d\d|\d\d?[-./]\d\d?[-./](?:19|20)\d\d)$/u;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

/** A spreadsheet takes a SKU such as 3-10 for a date. In a workbook, which is `typed`, only a real date is one. */
function isDateOf(cell: string, current: string, typed: boolean): boolean {
  const shown =
    (ISO_DATE.test(cell) || (!typed && SHOWN_DATE.test(cell) && !/\p{Lu}{2}/u.test(cell))) && dateParts(cell);
  if (!shown || cell === current) return false;
  const years = shown.map((part) => part % 100);
  if (dateParts(current)?.every((part) => years.includes(part % 100))) return true;
  throw new InvalidInput(rowMessages.skuIsDate({ cell }));
}

export function readSku(cell: string, current: string, typed = false): string {
  if (isShownAs(current, cell) || isDateOf(cell, current, typed)) return current;
  if (cell !== current && SCIENTIFIC.test(cell)) throw new InvalidInput(rowMessages.skuCutShort({ cell }));
  return readText(cell, current);
}

const categoryKey = (text: string): string => fold(text).replace(/\band\b|[^\p{L}]/gu, '');

export function readCategories(cell: string, current: string[]): string[] {
  const names = cell.split(/[,;|\n،]/).filter((name) => name.trim());
  const found = names.map((name) => {
    const category = CATEGORIES.find((each) =>
      [each, ...CATEGORY_NAMES[each]].map(categoryKey).includes(categoryKey(name)),
    );
    if (!category)
      throw new InvalidInput(
        rowMessages.notACategory({
          cell: name.trim(),
          categories: CATEGORIES.map((each) => CATEGORY_NAMES[each][0]).join(', '),
        }),
      );
    return category;
  });
  const wanted = new Set<string>(found);
  return wanted.size === current.length && current.every((each) => wanted.has(each)) ? current : [...wanted];
}

/** Metres. `unit` is the column's, for a bare number. */
export function readSide(cell: string, current: number, unit: Unit | undefined): number {
  if (/^[-–—]?$|^n\/?a$/i.test(cell)) return 0;
  const { metres = -1, problem } = readLength(cell, unit);
  if (metres < 0) throw new InvalidInput(problem ?? lengthMessages.unreadable({ text: cell }));
  return centimetres(metres) === centimetres(current) ? current : Number(metres.toFixed(6));
}

export function readWhole(cell: string, invalid: (values: { cell: string }) => Message): number | undefined {
  const number = Number(plainDigits(cell));
  if (!Number.isInteger(number) || number < 0) throw new InvalidInput(invalid({ cell }));
  return cell ? number : undefined;
}
