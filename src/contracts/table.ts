// Finds the known columns in the rows of a CSV file or a workbook.
import { csvMessages as messages } from './csv/messages';
import { MessageError } from './message';
import { fold } from './text';

/** How far down a header is looked for, below titles and notes. */
export const HEADER_WITHIN = 20;
export const MAX_LINES = 100_000;
export const MAX_CELLS = 2_000_000;

export class CsvError extends MessageError {}

export interface TableRow<Column extends string> {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** Trimmed. Empty where the cell or the whole column is missing. */
  cells: Record<Column, string>;
  /** The columns that the row reaches. One that is cut short says nothing about the rest. */
  given: readonly Column[];
}

export interface Table<Column extends string> {
  /** The known columns that the file has. */
  columns: Column[];
  /** Its other headers. */
  ignored: string[];
  rows: TableRow<Column>[];
  /** It is a workbook, in which text stays as it was typed. */
  typed?: boolean;
}

export const headerKey = (header: string): string => fold(header).replace(/[^\p{L}\p{N}]/gu, '');

/** Without the apostrophe or `="…"` by which spreadsheets keep a cell from being a formula or a number. */
const cellOf = (text = ''): string =>
  text
    .normalize()
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00A0', ' ')
    .trim()
    .replace(/^="(.*)"$|^'(?=[-=+@])/, '$1');

/** Each column with its aliases. Letter case, accents, spaces and punctuation in a header are ignored. */
export type ColumnNames<Column extends string> = Record<Column, readonly string[]>;

export interface Header<Column extends string> {
  /** Which of the readings has it, and in which row. */
  reading: number;
  at: number;
  titles: string[];
  found: (Column | undefined)[];
}

/** What a spreadsheet shows for a formula that failed, such as #N/A, #REF! or their Turkish and Arabic forms. */
export const isErrorValue = (cell: string): boolean =>
  /^Err:5\d\d$|^#(?:#{2,}|N\/[AD]|YOK|NV|N\/B|غير متاح|[\p{Lu}\p{Lo}¡¿][\p{Lu}\p{Lo}/0_ ]{1,20}[!?؟])$/u.test(cell);

/** The row that names the most known columns, among several readings of a file: by each delimiter, or of each sheet. */
export function findHeader<Column extends string>(
  readings: string[][][],
  names: ColumnNames<Column>,
): Header<Column> | undefined {
  const all = Object.keys(names) as Column[];
  // A column's own name comes last, to win over another's alias.
  const spellings = [
    ...all.toReversed().flatMap((column) => names[column].map((name) => [name, column] as const)),
    ...all.map((column) => [column, column] as const),
  ];
  const byKey = new Map(spellings.map(([name, column]) => [headerKey(name), column]));
  const knownIn = ({ found }: Header<Column>): number => new Set(found.filter(Boolean)).size;
  return readings
    .flatMap((records, reading) =>
      records.slice(0, HEADER_WITHIN).map((titles, at) => ({
        reading,
        at,
        titles: titles.map((title) => cellOf(title)),
        found: titles.map((title) => byKey.get(headerKey(title))),
      })),
    )
    .filter(knownIn)
    .toSorted((a, b) => knownIn(b) - knownIn(a) || a.at - b.at)[0];
}

/** The rows below a header. Throws a `CsvError` that names the cause. */
export function tableOf<Column extends string>(
  records: string[][],
  header: Header<Column> | undefined,
  names: ColumnNames<Column>,
  { required = [], delimiter = ',' }: { required?: readonly Column[]; delimiter?: string } = {},
): Table<Column> {
  const all = Object.keys(names) as Column[];
  if (!header) throw new CsvError(messages.noHeader({ columns: all.slice(0, 4).join(', ') }));
  const { at, titles, found } = header;
  const missing = required.filter((column) => !found.includes(column));
  if (missing.length) throw new CsvError(messages.missingColumns({ columns: missing }));
  const twice = found.find((column, index) => column && found.indexOf(column) !== index);
  if (twice)
    throw new CsvError(messages.duplicateColumns({ columns: titles.filter((_, index) => found[index] === twice) }));

  const columns = all.filter((column) => found.includes(column));
  const places = all.map((column) => [column, found.indexOf(column)] as const);
  const rows = records.flatMap((record, index): TableRow<Column>[] => {
    const values = record.map((value) => cellOf(value));
    const repeatsHeader = titles.every((title, place) => title === (values[place] ?? ''));
    if (index <= at || repeatsHeader || !values.some(Boolean)) return [];
    if (values.slice(titles.length).some(Boolean))
      throw new CsvError(messages.extraCells({ row: index + 1, delimiter }));
    const cells = Object.fromEntries(places.map(([column, place]) => [column, values[place] ?? '']));
    const given =
      values.length < titles.length ? columns.filter((column) => found.indexOf(column) < values.length) : columns;
    return [{ row: index + 1, cells: cells as Record<Column, string>, given }];
  });
  return { columns, ignored: titles.filter((title, index) => title && !found[index]), rows };
}
