// Recognises text that a spreadsheet took for a number or a date, and so changed.
import { csvMessages } from './csv/messages';
import { plainDigits } from './length';
import type { Message } from './message';
import { fold } from './text';

const SCIENTIFIC = /^\d(?:[.,](\d+))?E\+\d+$/i;

/** Whether a spreadsheet that took `text` for a number would show `cell`: 123 for 00123, or 5.06E+12 for a barcode. */
function isNumberOf(text: string, cell: string): boolean {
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

/** As spreadsheets show a date: 10-Mar, Mar-27, 10.Eki or 10/03/2027. */
const SHOWN_DATE =
  /^(?:\d\d?[-. ]\p{L}{3,6}\.?(?:[-. ]\d\d)?|\p{Lu}\p{Ll}{2}[-. ]\d\d|\d\d?[-./]\d\d?[-./](?:19|20)\d\d)$/u;
/** Such as 3/10/27, which may as well be a SKU. */
const SHORT_DATE = /^\d\d?[./]\d\d?[./]\d\d$/;
export const ISO_DATE = /^\d{4}-\d\d-\d\d$/;

/** Whether `cell` is what a spreadsheet makes of `text`. In a workbook, which is `typed`, only a real date is one. */
export function isReformatted(text: string, cell: string, typed: boolean): boolean {
  if (text === cell || isNumberOf(text, cell)) return true;
  const forms = typed ? [ISO_DATE] : [ISO_DATE, SHOWN_DATE, SHORT_DATE];
  const shown = forms.some((form) => form.test(cell)) ? dateParts(cell)?.map((part) => part % 100) : undefined;
  return Boolean(shown && dateParts(text)?.every((part) => shown.includes(part % 100)));
}

/** Why a cell can hardly be the SKU that was typed. */
export function skuProblem(cell: string, typed: boolean): Message | undefined {
  if (SCIENTIFIC.test(cell)) return csvMessages.skuCutShort({ cell });
  const isDate = ISO_DATE.test(cell) || (!typed && SHOWN_DATE.test(cell) && !/\p{Lu}{2}/u.test(cell));
  return isDate && dateParts(cell) ? csvMessages.turnedIntoDate({ cell }) : undefined;
}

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
