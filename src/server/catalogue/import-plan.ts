// Turns a sheet into a batch: for each model, the edits that give it the values in its rows.
import { compareStructural } from 'mobx';
import { MAX_BATCH_MODELS } from '../../contracts/api/batches';
import type { MacroStep } from '../../contracts/macro';
import { plainMessage, serializeMessage } from '../../contracts/message';
import { InvalidInput, type Fields } from '../../core';
import type { OwnPlan } from '../batches/plan';
import type { NewItem } from '../batches/records';
import { readCategories, readLength, readSku, readText, readWhole } from './cells';
import type { Details, Entry, Label } from './entries';
import { findVariant, modelFinder, type Cells } from './matching';
import { rowMessages } from './messages';
import { COLUMN_UNITS, SIDES, type Column, type Sheet } from './sheet';

type Row = Sheet['rows'][number];

const MAX_ERROR_LENGTH = 1000;

function inRow<T>({ row, cells }: Row, read: (cells: Cells) => T): T {
  try {
    return read(cells);
  } catch (error) {
    throw error instanceof InvalidInput ? new InvalidInput(rowMessages.failed({ row, cause: error.detail })) : error;
  }
}

/** The details that a row fills in. A blank cell gives nothing. */
function detailsIn(cells: Cells, now: Details): Partial<Details> {
  const texts = (['name', 'productUrl', 'altText'] as const).filter((field) => cells[field]);
  const sides = SIDES.flatMap((side) => {
    const unit = COLUMN_UNITS.find((each) => cells[`${side}${each}`]);
    return unit === undefined ? [] : [[side, readLength(cells[`${side}${unit}`], now[side], unit || undefined)]];
  });
  return {
    ...Object.fromEntries([...texts.map((field) => [field, readText(cells[field], now[field])]), ...sides]),
    ...(cells.categories && { categories: readCategories(cells.categories, now.categories) }),
  } as Partial<Details>;
}

/** The value of each column that all of a model's rows leave blank. The name cannot be cleared. */
function blanksOf(columns: Column[]): Partial<Details> {
  const has = (field: string): boolean => columns.some((column) => column.startsWith(field));
  const blanks = { categories: [], productUrl: '', altText: '', statedWidth: 0, statedHeight: 0, statedDepth: 0 };
  return Object.fromEntries(Object.entries(blanks).filter(([field]) => has(field)));
}

/** A model's details repeat on each of its rows. If the file is `current`, changing one row is enough. */
function changedDetails({ details }: Entry, rows: Row[], columns: Column[], current: boolean): Fields {
  const blanks = blanksOf(columns);
  const perRow = rows.map((row) => inRow(row, (cells) => detailsIn(cells, details)));
  const changes = (Object.keys(details) as (keyof Details)[]).flatMap((field) => {
    const given = perRow.flatMap((each, at) => (field in each ? [{ value: each[field], row: rows[at]!.row }] : []));
    const differing = given.filter(({ value }) => !compareStructural(value, details[field]));
    const [first, ...others] = current ? differing : given;
    const conflict = others.find(({ value }) => !compareStructural(value, first!.value));
    if (conflict) throw new InvalidInput(rowMessages.modelDiffers({ first: first!.row, second: conflict.row, field }));
    const value = given.length ? differing[0]?.value : blanks[field];
    return value === undefined || compareStructural(value, details[field]) ? [] : [[field, value]];
  });
  return Object.fromEntries(changes) as Fields;
}

function variantSteps(entry: Entry, rows: Row[], columns: Column[]): MacroStep[] {
  const seen = new Map<number, { label: Label; row: number }>();
  for (const row of rows) {
    const variant = inRow(row, (cells) => findVariant(entry, cells));
    if (!variant) continue;
    const label = inRow(row, (cells) => ({
      sku: columns.includes('sku') ? readSku(cells.sku, variant.sku) : variant.sku,
      variantName: columns.includes('variantName')
        ? readText(cells.variantName, variant.variantName)
        : variant.variantName,
    }));
    const earlier = seen.get(variant.index);
    if (earlier && !compareStructural(earlier.label, label))
      throw new InvalidInput(rowMessages.variantDiffers({ first: earlier.row, second: row.row }));
    seen.set(variant.index, { label, row: row.row });
  }
  return entry.variants.flatMap(({ index, ...now }) => {
    const { label = now } = seen.get(index) ?? {};
    return compareStructural(label, now) ? [] : [{ command: 'variants.set', args: { ...label, variant: index } }];
  });
}

function planFor(entry: Entry, rows: Row[], columns: Column[], overwrite: boolean): OwnPlan {
  const revisions = rows.flatMap(
    (row) => inRow(row, (cells) => readWhole(cells.revision, rowMessages.notARevision)) ?? [],
  );
  const stale = revisions.find((revision) => revision !== entry.revision);
  const details = changedDetails(entry, rows, columns, revisions.length > 0 && (stale === undefined || overwrite));
  return {
    steps: [
      ...(Object.keys(details).length ? [{ command: 'details.set', args: details }] : []),
      ...variantSteps(entry, rows, columns),
    ],
    revision: overwrite ? entry.revision : (stale ?? entry.revision),
  };
}

function failed(name: string, error: unknown): NewItem {
  if (!(error instanceof InvalidInput)) throw error;
  const { detail, message } = error;
  // A message quotes its cell, which can be megabytes long.
  const cause = message.length > MAX_ERROR_LENGTH ? plainMessage(message.slice(0, MAX_ERROR_LENGTH)) : detail;
  return { model_id: null, name: name.slice(0, 200), state: 'failed', error: serializeMessage(cause) };
}

/** An item for each model, and one for each row that names none. A model with a bad row is not changed at all. */
export function planImport(
  { rows, columns }: Sheet,
  entries: Entry[],
  { paths = new Map<string, string>(), overwrite = false } = {},
): NewItem[] {
  const find = modelFinder(entries, paths);
  const unmatched: NewItem[] = [];
  const byModel = new Map<Entry, Row[]>();
  for (const row of rows) {
    try {
      const entry = inRow(row, find);
      if (!byModel.get(entry)?.push(row)) byModel.set(entry, [row]);
    } catch (error) {
      unmatched.push(failed(row.cells.name || row.cells.sku || row.cells.file, error));
      // The caller refuses a file with this many items, so the other rows need no messages.
      if (unmatched.length > MAX_BATCH_MODELS) break;
    }
  }
  const items = [...byModel].map(([entry, own]): NewItem => {
    const { id, details } = entry;
    try {
      const plan = JSON.stringify(planFor(entry, own, columns, overwrite));
      return { model_id: id, name: details.name, state: 'waiting', own: plan };
    } catch (error) {
      return failed(details.name, error);
    }
  });
  return [...unmatched, ...items];
}
