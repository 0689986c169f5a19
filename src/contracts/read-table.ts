import { readCsv } from './csv';
import { csvMessages as messages } from './csv/messages';
import type { ColumnReading, Mapping } from './mapping';
import { knownHeaders, matchColumns, type Vocabulary } from './match-columns';
import type { Message } from './message';
import { readStoreExport, type Store, type StoreVariant } from './store-exports';
import { CsvError, findHeader, gridOf, type Grid, type GridRow, type KnownHeaders } from './table';
import { decodeText } from './text';

export interface TableRow<Column extends string> {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** Trimmed. Empty where the cell or the whole column is missing. */
  cells: Record<Column, string>;
  /** The columns that the row reaches. One that is cut short says nothing about the rest. */
  given: readonly Column[];
  /** In a store's export. */
  ofStore?: StoreVariant;
}

export interface Table<Column extends string> {
  /** The known columns that the file has. */
  columns: Column[];
  /** All of the file's columns, with what each is read as. */
  readings: ColumnReading[];
  /** The headers of those that are not used. */
  ignored: string[];
  rows: TableRow<Column>[];
  /** Why the rows cannot be used until a mapping says more. */
  problem?: Message;
  /** It is a workbook, in which text stays as it was typed. */
  typed?: boolean;
  /** The store whose export it is. */
  store?: Store;
}

export interface TableOptions {
  /** Of a CSV file that is not Unicode. */
  encoding?: string;
  mapping?: Partial<Mapping>;
}

const startsWith = (bytes: Uint8Array, mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

export const isWorkbook = (bytes: Uint8Array): boolean => startsWith(bytes, [0x50, 0x4b, 3, 4]);

async function readGrid(bytes: Uint8Array, known: KnownHeaders, encoding?: string): Promise<Grid> {
  // Excel's format up to 2003, and any workbook with a password.
  if (startsWith(bytes, [0xd0, 0xcf, 0x11, 0xe0])) throw new CsvError(messages.notCsv());
  if (!isWorkbook(bytes)) return readCsv(decodeText(bytes, encoding), known);
  const sheets = await (await import('./workbook')).readSheets(bytes);
  const readings = sheets.map(({ rows }) => rows);
  const header = findHeader(readings, known);
  const wanted = [...(header?.found ?? [])];
  const alike = sheets.filter(({ rows }) => {
    const own = findHeader([rows], known);
    return own && rows.length > own.at + 1 && wanted.length && wanted.every((column) => own.found.has(column));
  });
  if (alike[1]) throw new CsvError(messages.twoSheets({ sheets: alike.map(({ name }) => name) }));
  return { ...gridOf(readings[header?.reading ?? 0] ?? [], header, known), typed: true };
}

/** Reads a workbook, or CSV in Unicode or the named encoding. Throws a `MessageError` that names the cause. */
export async function readTable<Column extends string>(
  bytes: Uint8Array,
  vocabulary: Vocabulary<Column>,
  { encoding, mapping }: TableOptions = {},
): Promise<Table<Column>> {
  const answers = mapping?.columns ?? {};
  const written = await readGrid(bytes, knownHeaders(vocabulary, answers), encoding);
  const exported = readStoreExport(written);
  const grid: Grid<GridRow & { ofStore?: StoreVariant }> = exported ?? written;
  const { places, readings, problem } = matchColumns(grid, vocabulary, answers, exported?.roles);
  const all = Object.keys(vocabulary.names) as Column[];
  const columns = all.filter((column) => places.has(column));
  const rows = grid.rows.map(({ row, values, ofStore }) => ({
    row,
    cells: Object.fromEntries(all.map((column) => [column, values[places.get(column) ?? -1] ?? ''])) as Record<
      Column,
      string
    >,
    given:
      values.length < grid.titles.length ? columns.filter((column) => places.get(column)! < values.length) : columns,
    ofStore,
  }));
  const ignored = readings.filter(({ meaning }) => !meaning).map(({ header }) => header);
  return { columns, readings, ignored, rows, problem, typed: written.typed, store: exported?.store };
}
