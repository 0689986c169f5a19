// The values that a model's rows give it.
import { compareStructural } from 'mobx';
import type { PluginColumn } from '../../../../contracts/column-cells';
import { MessageError } from '../../../../contracts/message';
import { joined } from '../../../../contracts/messages';
import { readText } from '../../../../contracts/reformatted';
import { InvalidInput, type Fields } from '../../../../core';
import { readCategories, readSide, readSku, readVariantName } from './cells';
import type { Details, Entry, EntryVariant } from './entries';
import type { Cells } from './matching';
import { rowMessages } from './messages';
import { setterOf, type Setter } from './setters';
import { COLUMN_UNITS, SIDES, type Column, type Sheet } from './sheet';

type Row = Sheet['rows'][number];

/** A row with the variant that it is for. `given` leaves out the columns that it says nothing new about. */
export type PlacedRow = Row & { variant?: EntryVariant };

/** A setting that is to change. Without `variant` it is the model's. */
export interface Wanted {
  row: number;
  variant?: number;
  setter: Setter;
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

export function isBlank({ blank }: Setter, value: unknown): boolean {
  if (blank !== undefined) return compareStructural(value, blank);
  return !(Array.isArray(value) ? value.length : value);
}

interface ModelCell {
  column: Column;
  setter: Setter;
  current: unknown;
  read(cells: Cells): unknown;
}

/**
 * A model's details repeat on each of its rows. If the file says which `revision` it was made from, changing or
 * clearing one row is enough. Otherwise the rows must agree, or only the first may have them, as in a store's export.
 */
function wantedOfModel({ column, setter, current, read }: ModelCell, rows: PlacedRow[], byRevision: boolean): Wanted[] {
  const all = rows
    .filter(({ given }) => given.includes(column))
    .map((row) => ({ row: row.row, value: inRow(row, read) }));
  const filled = all.filter(({ value }) => !isBlank(setter, value));
  const differing = filled.filter(({ value }) => !compareStructural(value, current));
  const [first, ...others] = byRevision ? differing : filled;
  // The name cannot be cleared.
  const blank = column === 'name' ? undefined : all.find(({ value }) => isBlank(setter, value));
  const isUnclear = !byRevision && (filled.length > 1 || (first && first !== all[0]));
  const conflict = others.find(({ value }) => !compareStructural(value, first!.value)) ?? (isUnclear && blank);
  if (conflict)
    throw new InvalidInput(rowMessages.modelDiffers({ first: first!.row, second: conflict.row, field: setter.title }));
  const change = differing[0] ?? (byRevision || !filled.length ? blank : undefined);
  return !change || compareStructural(change.value, current) ? [] : [{ ...change, setter, current }];
}

export function wantedDetails({ details }: Entry, rows: PlacedRow[], byRevision: boolean): Wanted[] {
  return (Object.keys(details) as (keyof Details)[]).flatMap((field) => {
    const read = (cells: Cells): unknown =>
      field === 'categories'
        ? readCategories(cells.categories, details.categories)
        : readText(cells[field], details[field]);
    return wantedOfModel({ column: field, setter: setterOf(field), current: details[field], read }, rows, byRevision);
  });
}

/** Leaves out what changes nothing. Throws if two rows give one variant different values. */
function changesIn(given: Wanted[]): Wanted[] {
  const seen = new Map<string, Wanted>();
  for (const wanted of given) {
    const key = `${wanted.variant} ${wanted.setter.title}`;
    const earlier = seen.get(key);
    if (earlier && !compareStructural(earlier.value, wanted.value))
      throw new InvalidInput(rowMessages.variantDiffers({ first: earlier.row, second: wanted.row }));
    seen.set(key, wanted);
  }
  return [...seen.values()].filter(({ value, current }) => !compareStructural(value, current));
}

const variantsOf = (entry: Entry, { variant }: PlacedRow): EntryVariant[] => (variant ? [variant] : entry.variants);

type VariantField = Exclude<keyof EntryVariant, 'index' | 'columns'>;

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
  const wantedOf = (row: PlacedRow, variant: EntryVariant): Wanted[] => {
    const given = inRow(row, () => valuesIn(row, variant, typed, variant === row.variant));
    const values = Object.entries(given) as [VariantField, unknown][];
    if (row.variant || entry.oneSize)
      return values.map(([field, value]) => ({
        row: row.row,
        variant: variant.index,
        setter: setterOf(field),
        value,
        current: variant[field],
      }));
    if (!values.some(([, value]) => value)) return [];
    const cause = rowMessages.whichVariant({ total: entry.variants.length });
    throw new InvalidInput(rowMessages.failed({ row: row.row, cause }));
  };
  return changesIn(rows.flatMap((row) => variantsOf(entry, row).flatMap((variant) => wantedOf(row, variant))));
}

/** In a plugin's column, a row that names no variant is for all of them. */
export function wantedInColumn(
  entry: Entry,
  rows: PlacedRow[],
  column: PluginColumn,
  { typed, byRevision }: { typed: boolean; byRevision: boolean },
): Wanted[] {
  const { key, title, slice, field } = column;
  const cellOf = ({ columns }: EntryVariant): ModelCell => {
    const current = columns ? columns[key] : slice.defaults[field];
    const read = (cells: Cells): unknown => {
      try {
        return column.read(cells[key]!, current, typed);
      } catch (error) {
        throw error instanceof MessageError
          ? new InvalidInput(joined.about({ subject: title, cause: error.detail }))
          : error;
      }
    };
    return { column: key, setter: column, current, read };
  };
  if (slice.scope === 'model') return wantedOfModel(cellOf(entry.variants[0]!), rows, byRevision);
  const wantedOf = (row: PlacedRow, variant: EntryVariant): Wanted => {
    const { current, read } = cellOf(variant);
    return { row: row.row, variant: variant.index, setter: column, value: inRow(row, read), current };
  };
  const given = rows.filter((row) => row.given.includes(key));
  return changesIn(given.flatMap((row) => variantsOf(entry, row).map((variant) => wantedOf(row, variant))));
}
