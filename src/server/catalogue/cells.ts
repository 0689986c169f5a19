// Parses cells. Each reader gets the current value, to recognise a cell that a spreadsheet only reformatted.
import type { Unit } from '../../contracts/conversion';
import { parseLength, plainDigits } from '../../contracts/length';
import type { Message } from '../../contracts/message';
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

export function readSku(cell: string, current: string): string {
  if (isShownAs(current, cell)) return current;
  if (cell !== current && SCIENTIFIC.test(cell)) throw new InvalidInput(rowMessages.skuCutShort({ cell }));
  return readText(cell, current);
}

const categoryKey = (text: string): string => fold(text).replace(/\band\b|[^\p{L}]/gu, '');

export function readCategories(cell: string, current: string[]): string[] {
  const names = cell.split(/[,;|\n،]/).filter((name) => name.trim());
  const found = names.map((name) => {
    const category = CATEGORIES.find((each) => categoryKey(each) === categoryKey(name));
    if (!category)
      throw new InvalidInput(rowMessages.notACategory({ cell: name.trim(), categories: CATEGORIES.join(', ') }));
    return category;
  });
  const wanted = new Set<string>(found);
  return wanted.size === current.length && current.every((each) => wanted.has(each)) ? current : [...wanted];
}

/** Metres. `unit` is the column's, for a bare number. */
export function readLength(cell: string, current: number, unit: Unit | undefined): number {
  if (/^[-–—]?$|^n\/?a$/i.test(cell)) return 0;
  const plain = plainDigits(cell.replace(/[０-９．]/g, (wide) => wide.normalize('NFKC')))
    .replace(/(?<=\d)\s(?=\d{3}\b)|(?<=\d)\.(?=\d{3}\.\d)/g, '')
    .replace(/^\d(\.\d+)?E[-+]\d\d$/i, (scientific) => Number(scientific).toFixed(4));
  const metres = Number(parseLength(plain, unit ?? 'm').toFixed(6));
  if (!(metres >= 0)) throw new InvalidInput(rowMessages.notALength({ cell }));
  if (!unit && metres > 0 && /^[\d.]+$/.test(plain)) throw new InvalidInput(rowMessages.noUnit({ cell }));
  if (centimetres(metres) === centimetres(current)) return current;
  const [, whole, rest, written] = /^([1-9]\d{0,2})\.(\d{3})(?!\d)\s*(.*)$/.exec(plain) ?? [];
  if (!whole || (written || unit) === 'm') return metres;
  // "1.200 mm" means 1200 mm: no product is a few millimetres long and measured to the micron.
  if ((written || unit) === 'mm' && Number(whole) < 10) return Number(whole + rest) / 1000;
  if (rest === '000' && Number(whole) >= 10) return metres;
  throw new InvalidInput(rowMessages.ambiguousLength({ cell, thousands: whole + rest, whole }));
}

export function readWhole(cell: string, invalid: (values: { cell: string }) => Message): number | undefined {
  const number = Number(plainDigits(cell));
  if (!Number.isInteger(number) || number < 0) throw new InvalidInput(invalid({ cell }));
  return cell ? number : undefined;
}
