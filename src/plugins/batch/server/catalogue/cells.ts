// Parses cells. Each reader gets the current value, to recognise a cell that a spreadsheet only reformatted.
import type { Unit } from '../../../../contracts/conversion';
import { csvMessages } from '../../../../contracts/csv/messages';
import { plainDigits, readLength } from '../../../../contracts/length';
import type { Message } from '../../../../contracts/message';
import { lengthMessages } from '../../../../contracts/messages';
import { CATEGORIES } from '../../../../contracts/model';
import { ISO_DATE, isReformatted, readText, skuProblem } from '../../../../contracts/reformatted';
import { InvalidInput } from '../../../../core';
import { CATEGORY_NAMES, categoryNamed, namesIn } from './category-names';
import { rowMessages } from './messages';
import { centimetres } from './sheet';

export function readSku(cell: string, current: string, typed = false): string {
  if (isReformatted(current, cell, typed)) return current;
  const problem = skuProblem(cell, typed);
  if (problem) throw new InvalidInput(problem);
  return readText(cell, current);
}

/** A size such as 8-10 is taken for a date too. */
export function readVariantName(cell: string, current: string, typed: boolean): string {
  if (isReformatted(current, cell, typed)) return current;
  if (typed && ISO_DATE.test(cell)) throw new InvalidInput(csvMessages.turnedIntoDate({ cell }));
  return readText(cell, current);
}

export function readCategories(cell: string, current: string[]): string[] {
  const found = namesIn(cell).map((name) => {
    const category = categoryNamed(name);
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
