// The values that a model's rows give it.
import { compareStructural } from 'mobx';
import { InvalidInput, type Fields } from '../../../../core';
import { readCategories, readSide, readSku, readText, readVariantName } from './cells';
import type { Details, Entry, EntryVariant } from './entries';
import type { Cells } from './matching';
import { rowMessages } from './messages';
import type { Settable } from './setters';
import { COLUMN_UNITS, SIDES, TITLES, type Sheet } from './sheet';

type Row = Sheet['rows'][number];

/** A row with the variant that it is for. `given` leaves out the columns that it says nothing new about. */
export type PlacedRow = Row & { variant?: EntryVariant };

/** A setting that is to change. Without `variant` it is the model's. */
export interface Wanted {
  row: number;
  variant?: number;
  field: Settable;
  value: unknown;
  current: unknown;
}

export function inRow<T>({ row, cells }: Row, read: (cells: Cells) => T): T {
  try {
    return read(cells);
  } catch (error) {
    throw error instanceof InvalidInput ? new InvalidInput(rowMessages.failed({ row, cause: error.detail })) : error;
  }
}

export const isBlank = (value: unknown): boolean => !(Array.isArray(value) ? value.length : value);

/**
 * A model's details repeat on each of its rows. If the file says which `revision` it was made from, changing or
 * clearing one row is enough. Otherwise the rows must agree, or only the first may have them, as in a store's export.
 */
export function wantedDetails({ details }: Entry, rows: PlacedRow[], byRevision: boolean): Wanted[] {
  return (Object.keys(details) as (keyof Details)[]).flatMap((field) => {
    const current = details[field];
    const read = (cells: Cells): unknown =>
      field === 'categories'
        ? readCategories(cells.categories, details.categories)
        : readText(cells[field], details[field]);
    const all = rows
      .filter(({ given }) => given.includes(field))
      .map((row) => ({ row: row.row, value: inRow(row, read) }));
    const filled = all.filter(({ value }) => !isBlank(value));
    const differing = filled.filter(({ value }) => !compareStructural(value, current));
    const [first, ...others] = byRevision ? differing : filled;
    // The name cannot be cleared.
    const blank = field === 'name' ? undefined : all.find(({ value }) => isBlank(value));
    const isUnclear = !byRevision && (filled.length > 1 || (first && first !== all[0]));
    const conflict = others.find(({ value }) => !compareStructural(value, first!.value)) ?? (isUnclear && blank);
    if (conflict)
      throw new InvalidInput(
        rowMessages.modelDiffers({ first: first!.row, second: conflict.row, field: TITLES[field]! }),
      );
    const change = differing[0] ?? (byRevision || !filled.length ? blank : undefined);
    return !change || compareStructural(change.value, current) ? [] : { ...change, field, current };
  });
}

type VariantField = Exclude<keyof EntryVariant, 'index'>;

function valuesIn({ cells, given }: Row, variant: EntryVariant, typed: boolean, withLabels: boolean): Fields {
  const sides = SIDES.flatMap((side) => {
    const units = COLUMN_UNITS.filter((unit) => given.includes(`${side}${unit}`));
    const unit = units.find((each) => cells[`${side}${each}`]) ?? units[0];
    return unit === undefined ? [] : [[side, readSide(cells[`${side}${unit}`], variant[side], unit || undefined)]];
  });
  return {
    ...(withLabels && given.includes('sku') && { sku: readSku(cells.sku, variant.sku, typed) }),
    ...(withLabels &&
      given.includes('variantName') && { variantName: readVariantName(cells.variantName, variant.variantName, typed) }),
    ...(Object.fromEntries(sides) as Fields),
  };
}

/** A row that names no variant gives its size to all of them, if they are of one size. */
export function wantedOfVariants(entry: Entry, rows: PlacedRow[], typed: boolean): Wanted[] {
  const seen = new Map<string, Wanted>();
  for (const row of rows) {
    for (const variant of row.variant ? [row.variant] : entry.variants) {
      const given = inRow(row, () => valuesIn(row, variant, typed, variant === row.variant));
      const values = Object.entries(given) as [VariantField, unknown][];
      const meant = row.variant || entry.oneSize;
      if (!meant && values.some(([, value]) => value))
        throw new InvalidInput(
          rowMessages.failed({ row: row.row, cause: rowMessages.whichVariant({ total: entry.variants.length }) }),
        );
      for (const [field, value] of meant ? values : []) {
        const key = `${variant.index} ${field}`;
        const earlier = seen.get(key);
        if (earlier && earlier.value !== value)
          throw new InvalidInput(rowMessages.variantDiffers({ first: earlier.row, second: row.row }));
        seen.set(key, {
          variant: variant.index,
          field,
          value,
          current: variant[field],
          row: row.row,
        });
      }
    }
  }
  return [...seen.values()].filter(({ value, current }) => value !== current);
}
