// Finds the header and the rows below it, in a CSV file or a workbook.
import { csvMessages as messages } from './csv/messages';
import { MessageError } from './message';
import { fold } from './text';

/** How far down a header is looked for, below titles and notes. */
export const HEADER_WITHIN = 20;
export const MAX_LINES = 100_000;
export const MAX_CELLS = 2_000_000;

export class CsvError extends MessageError {}

export interface GridRow {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** Trimmed. A row that is cut short has fewer than the header. */
  values: string[];
}

/** A file's cells, before its columns have a meaning. */
export interface Grid<Row extends GridRow = GridRow> {
  titles: string[];
  rows: Row[];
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

/** How a header is told from the titles and notes above it. */
export interface KnownHeaders {
  /** The column that a title names, if any. */
  columnOf(title: string): string | undefined;
  /** For the message that a file has none. */
  examples: readonly string[];
}

export interface Header {
  /** Which of the readings has it, and in which row. */
  reading: number;
  at: number;
  titles: string[];
  /** The known columns among them. */
  found: Set<string>;
}

/** What a spreadsheet shows for a formula that failed, such as #N/A, #REF! or their Turkish and Arabic forms. */
export const isErrorValue = (cell: string): boolean =>
  /^Err:5\d\d$|^#(?:#{2,}|N\/[AD]|YOK|NV|N\/B|غير متاح|[\p{Lu}\p{Lo}¡¿][\p{Lu}\p{Lo}/0_ ]{1,20}[!?؟])$/u.test(cell);

const widthOf = (cells: string[]): number => cells.filter((cell) => cell.trim()).length;

/**
 * The row that names the most known columns, among several readings of a file: by each delimiter, or of each sheet.
 * If none is known, it is the first of the widest rows, unless that holds numbers.
 */
export function findHeader(readings: string[][][], { columnOf }: KnownHeaders): Header | undefined {
  const rows = readings.flatMap((records, reading) =>
    records.slice(0, HEADER_WITHIN).map((record, at): Header => {
      const titles = record.map((title) => cellOf(title));
      return { reading, at, titles, found: new Set(titles.flatMap((title) => columnOf(title) ?? [])) };
    }),
  );
  const [known] = rows.toSorted(
    (a, b) =>
      b.found.size - a.found.size || Math.min(widthOf(b.titles), 2) - Math.min(widthOf(a.titles), 2) || a.at - b.at,
  );
  if (known?.found.size) return known;
  const [widest] = rows.toSorted((a, b) => widthOf(b.titles) - widthOf(a.titles) || a.at - b.at);
  return widest && widthOf(widest.titles) > 1 && !widest.titles.some((title) => /^\P{L}*\p{N}/u.test(title))
    ? widest
    : undefined;
}

/** The rows below a header. Throws a `CsvError` that names the cause. */
export function gridOf(records: string[][], header: Header | undefined, known: KnownHeaders, delimiter = ','): Grid {
  if (!header) throw new CsvError(messages.noHeader({ columns: known.examples.join(', ') }));
  const { at, titles } = header;
  const rows = records.flatMap((record, index): GridRow[] => {
    const values = record.map((value) => cellOf(value));
    const repeatsHeader = titles.every((title, place) => title === (values[place] ?? ''));
    if (index <= at || repeatsHeader || !values.some(Boolean)) return [];
    if (values.slice(titles.length).some(Boolean))
      throw new CsvError(messages.extraCells({ row: index + 1, delimiter }));
    return [{ row: index + 1, values }];
  });
  return { titles, rows };
}
