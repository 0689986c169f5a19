// Turns a sheet into a batch: for each model, the edits that give it the values in its rows.
import type { PluginColumn } from '../../../../contracts/column-cells';
import { csvMessages } from '../../../../contracts/csv/messages';
import { issueMessage } from '../../../../contracts/issues';
import { foldCase } from '../../../../contracts/letter-case';
import { plainMessage, serializeMessage } from '../../../../contracts/message';
import { joined, skuWarnings } from '../../../../contracts/messages';
import { holderName } from '../../../../contracts/model';
import { isErrorValue } from '../../../../contracts/table';
import { InvalidInput } from '../../../../core';
import { toJson } from '../../../../server/platform/database/json';
import type { MacroStep } from '../../../macros/contract/macro';
import { MAX_BATCH_MODELS } from '../../contract';
import type { OwnPlan } from '../plan';
import type { NewItem } from '../records';
import { readWhole } from './cells';
import type { Entry, ImportedRow } from './entries';
import { foreignRows } from './foreign-rows';
import { findVariant, modelFinder, pathKey } from './matching';
import { catalogueMessages, rowMessages } from './messages';
import {
  inRow,
  isBlank,
  wantedDetails,
  wantedInColumn,
  wantedOfVariants,
  type PlacedRow,
  type Wanted,
} from './row-values';
import { setterOf } from './setters';
import type { Sheet } from './sheet';

type Row = Sheet['rows'][number];

const MAX_ERROR_LENGTH = 1000;

export interface SheetOptions {
  /** The pushed files, by model. */
  paths?: Map<string, string>;
  overwrite?: boolean;
  /** For `plinth push`, which imports one file again and again: only the cells that changed since then count. */
  onlyChanged?: boolean;
  /** The paths and names of files that have no model. Their rows are only checked. */
  without?: string[];
  columns?: PluginColumn[];
}

const givenCells = ({ cells, given }: Row): ImportedRow['cells'] =>
  Object.fromEntries(given.map((column) => [column, cells[column]]));

/** Finds each row's variant. With the rows that were imported `before`, a row keeps only the cells that are new. */
function place(entry: Entry, rows: Row[], before: ImportedRow[] = []): PlacedRow[] {
  return rows.map((row) => {
    const same = before.find(({ cells }) => row.given.every((column) => cells[column] === row.cells[column]));
    if (same) return { ...row, given: [], variant: entry.variants.find(({ index }) => index === same.variant) };
    const variant = inRow(row, (cells) => {
      const cell = row.given.map((column) => cells[column]!).find(isErrorValue);
      if (cell) throw new InvalidInput(csvMessages.errorValue({ cell }));
      return findVariant(entry, cells);
    });
    const old = before.find((each) => each.variant === variant?.index)?.cells;
    return { ...row, variant, given: row.given.filter((column) => old?.[column] !== row.cells[column]) };
  });
}

function stepsFor(wanted: Wanted[]): MacroStep[] {
  const steps = new Map<string, MacroStep>();
  for (const { variant, setter, value } of wanted) {
    const command = setter.edit.id;
    const key = `${command} ${variant}`;
    steps.set(key, {
      command,
      args: { ...steps.get(key)?.args, [setter.field]: value, ...(variant !== undefined && { variant }) },
    });
  }
  return [...steps.values()];
}

function check(wanted: Wanted[]): void {
  for (const { row, setter, value } of wanted) {
    const [issue] = setter.schema.safeParse(value).error?.issues ?? [];
    if (!issue) continue;
    const cause = joined.about({ subject: setter.title, cause: issueMessage(issue) });
    throw new InvalidInput(rowMessages.failed({ row, cause }));
  }
}

function planFor(entry: Entry, own: Row[], sheet: Sheet, options: SheetOptions): OwnPlan {
  const { typed = false } = sheet;
  const { rows: given, notes } = sheet.matchOnly.length ? foreignRows(entry, own, sheet) : { rows: own, notes: [] };
  const { overwrite, onlyChanged, columns = [] } = options;
  const imported = onlyChanged ? entry.imported : undefined;
  const rows = place(entry, given, imported?.rows);
  const revisionsIn = (some: Row[]): number[] =>
    some.flatMap((row) => inRow(row, (cells) => readWhole(cells.revision, rowMessages.notARevision)) ?? []);
  // A revision that was pushed before is behind that push's own save.
  const stale = revisionsIn(rows.filter((row) => row.given.includes('revision'))).find(
    (revision) => revision !== entry.revision,
  );
  const byRevision = revisionsIn(rows).length > 0;
  const wanted = [
    ...wantedDetails(entry, rows, byRevision),
    ...wantedOfVariants(entry, rows, typed),
    ...columns.flatMap((column) => wantedInColumn(entry, rows, column, { typed, byRevision })),
  ];
  check(wanted);
  // With nothing to compare the file with, a value in Plinth may be a later edit.
  const kept = imported?.unknown ? wanted.filter(({ setter, current }) => !isBlank(setter, current)) : [];
  const fields = [...new Set(kept.map(({ setter }) => setter.title))];
  // A column that is left out for a while is not new when it comes back.
  const remembered = ({ variant }: PlacedRow, at: number): ImportedRow => {
    const before = imported?.rows?.find((each) => each.variant === variant?.index);
    return { variant: variant?.index, cells: { ...before?.cells, ...givenCells(given[at]!) } };
  };
  return {
    steps: stepsFor(wanted.filter((each) => !kept.includes(each))),
    revision: overwrite ? entry.revision : (stale ?? entry.revision),
    notes: kept.length ? [...notes, catalogueMessages.keptEdits({ fields })] : notes,
    imported: onlyChanged ? { rows: rows.map(remembered) } : undefined,
  };
}

/** Stands for a model that a dry run has not made, so that its row is checked all the same. */
const UNMADE: Entry = {
  id: '',
  revision: 0,
  details: { name: '', categories: [], productUrl: '', altText: '' },
  variants: [{ index: 0, variantName: '', sku: '', statedWidth: 0, statedHeight: 0, statedDepth: 0 }],
  oneSize: true,
};

/** Notes each SKU that the file gives a variant, and that another has once the whole file is imported. */
function noteSharedSkus(entries: Entry[], plans: Map<Entry, OwnPlan>): void {
  const all = entries.flatMap((entry) =>
    entry.variants.map(({ index, sku, variantName }) => {
      const given = plans
        .get(entry)
        ?.steps.find(
          ({ command, args }) => command === setterOf('sku').edit.id && args?.variant === index && 'sku' in args,
        )?.args!.sku;
      return { entry, isNew: given !== undefined, sku: String(given ?? sku), name: entry.details.name, variantName };
    }),
  );
  const holders = new Map<string, typeof all>();
  for (const each of all)
    if (each.sku && !holders.get(foldCase(each.sku))?.push(each)) holders.set(foldCase(each.sku), [each]);
  for (const each of all.filter(({ isNew }) => isNew)) {
    const other = holders.get(foldCase(each.sku))?.find((holder) => holder !== each);
    if (other) plans.get(each.entry)!.notes!.push(skuWarnings.shared({ sku: each.sku, other: holderName(other) }));
  }
}

function failed(name: string, error: unknown): NewItem {
  if (!(error instanceof InvalidInput)) throw error;
  const { detail, message } = error;
  // A message quotes its cell, which can be megabytes long.
  const cause = message.length > MAX_ERROR_LENGTH ? plainMessage(message.slice(0, MAX_ERROR_LENGTH)) : detail;
  return { model_id: null, name: name.slice(0, 200), state: 'failed', error: serializeMessage(cause) };
}

/** An item for each model, and one for each row that names none. A model with a bad row is not changed at all. */
export function planImport(sheet: Sheet, entries: Entry[], options: SheetOptions = {}): NewItem[] {
  const { paths = new Map<string, string>(), onlyChanged } = options;
  const find = modelFinder(entries, paths, onlyChanged);
  const pushedNames = new Set(entries.flatMap(({ id, details }) => (paths.has(id) ? pathKey(details.name) : [])));
  const without = new Set(options.without?.map(pathKey));
  const unmatched: NewItem[] = [];
  const byModel = new Map<Entry, Row[]>();
  const missing = new Set<string>();
  for (const row of sheet.rows) {
    try {
      const { id, file, name } = row.cells;
      if (!id && without.has(pathKey(file || name)) && (file || !pushedNames.has(pathKey(name)))) {
        planFor(UNMADE, [{ ...row, cells: { ...row.cells, variantId: '' } }], sheet, options);
        continue;
      }
      const entry = inRow(row, find);
      if (!byModel.get(entry)?.push(row)) byModel.set(entry, [row]);
    } catch (error) {
      // A store's product that has no model is listed once, whatever its variants.
      if (row.ofStore && missing.has(row.ofStore.product)) continue;
      if (row.ofStore) missing.add(row.ofStore.product);
      unmatched.push(failed(row.cells.name || row.cells.sku || row.cells.file, error));
      // The caller refuses a file with this many items, so the other rows need no messages.
      if (unmatched.length > MAX_BATCH_MODELS) break;
    }
  }
  const plans = new Map<Entry, OwnPlan>();
  const failures = new Map<Entry, NewItem>();
  for (const [entry, own] of byModel) {
    try {
      plans.set(entry, planFor(entry, own, sheet, options));
    } catch (error) {
      failures.set(entry, failed(entry.details.name, error));
    }
  }
  noteSharedSkus(entries, plans);
  const items = [...byModel.keys()].map(
    (entry): NewItem =>
      failures.get(entry) ?? {
        model_id: entry.id,
        name: entry.details.name,
        state: 'waiting',
        own: toJson(plans.get(entry)!),
      },
  );
  return [...unmatched, ...items];
}
