// Tables as spreadsheets save them. The browser build of csv-parse runs in Node too.
import { parse } from 'csv-parse/browser/esm/sync';
import { decodeText, fold } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down a header is looked for, below titles and notes. */
const HEADER_WITHIN = 20;
const LIMITS = { lines: 100_000, 'characters in a line': 20_000, cells: 2_000_000 };

export class CsvError extends Error {}

export interface CsvRow<Column extends string> {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** Trimmed. Empty where the cell or the whole column is missing. */
  cells: Record<Column, string>;
}

export interface CsvTable<Column extends string> {
  /** The columns that the file has, and its headers that name none. */
  columns: Column[];
  ignored: string[];
  rows: CsvRow<Column>[];
}

const keyOf = (header: string): string => fold(header).replace(/[^\p{L}\p{N}]/gu, '');

/** Without the apostrophe or `="…"` by which spreadsheets keep a cell from being a formula or a number. */
const cellOf = (text = ''): string =>
  text
    .normalize()
    .replace(/[\u200B\uFEFF]/g, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00A0', ' ')
    .trim()
    .replace(/^="(.*)"$|^'(?=[-=+@])/, '$1');

/** A file of commas or line ends alone is small, and would take minutes. Blank rows at the end do not count. */
function withinLimits(text: string): string {
  const isDelimiter = (at: number): boolean => DELIMITERS.includes(text[at]!);
  const isLineEnd = (at: number): boolean => text[at] === '\n' || text[at] === '\r';
  let end = text.length;
  while (end && (isDelimiter(end - 1) || isLineEnd(end - 1))) end--;
  const counts = { lines: 1, 'characters in a line': 0, cells: 0 };
  for (let at = 0, start = 0; at < end; at++) {
    if (isDelimiter(at)) counts.cells++;
    if (!isLineEnd(at)) counts['characters in a line'] = Math.max(counts['characters in a line'], at + 1 - start);
    else {
      start = at + 1;
      counts.lines = counts.lines + Number(!text.startsWith('\r\n', at));
    }
  }
  for (const [what, max] of Object.entries(LIMITS)) {
    if (counts[what as keyof typeof counts] > max)
      throw new CsvError(`The file has more than ${max.toLocaleString('en')} ${what}. Split it, or leave columns out.`);
  }
  return text.slice(0, end);
}

function recordsOf(text: string, delimiter: string, to?: number): string[][] {
  // Relaxed, because 24" x 36" is often typed without quotes around it.
  const options = { delimiter, to, record_delimiter: ['\r\n', '\n', '\r'], relax_quotes: true, trim: true };
  return parse(text, { ...options, relax_column_count: true, skip_records_with_error: to !== undefined });
}

function allRecords(text: string, delimiter: string): string[][] {
  try {
    return recordsOf(text, delimiter);
  } catch (error) {
    const { code, records, message } = error as Error & { code?: string; records?: number };
    const cause = code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quotation mark is opened and never closed' : message;
    throw new CsvError(`Row ${(records ?? 0) + 1} cannot be read: ${cause}.`);
  }
}

/**
 * Reads the columns that `names` lists, each with the other headers that it may go by. Letter case, accents, spaces and
 * punctuation in a header do not count. Throws a `CsvError` that names the cause.
 */
export function readCsv<Column extends string>(
  file: Uint8Array | string,
  names: Record<Column, readonly string[]>,
  required: readonly NoInfer<Column>[] = [],
): CsvTable<Column> {
  const decoded = (typeof file === 'string' ? file : decodeText(file)).replace(/^\uFEFF+/, '');
  if (decoded.startsWith('PK\u0003\u0004') || decoded.includes('\0'))
    throw new CsvError('This is not a CSV file. In your spreadsheet, choose Save As and then CSV.');
  const [hint = '', stated] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(decoded) ?? [];
  const text = withinLimits(decoded.slice(hint.length));
  if (!text.trim()) throw new CsvError('The file is empty.');

  const all = Object.keys(names) as Column[];
  // A column's own name comes last, to win over another's alias.
  const spellings = [
    ...all.toReversed().flatMap((column) => names[column].map((name) => [name, column] as const)),
    ...all.map((column) => [column, column] as const),
  ];
  const byKey = new Map(spellings.map(([name, column]) => [keyOf(name), column]));
  const columnOf = (header: string): Column | undefined => byKey.get(keyOf(header));
  const top = text.slice(0, HEADER_WITHIN * LIMITS['characters in a line']);
  // The header is the row, and the delimiter the one, that gives the most known columns.
  const [best] = (stated ? [stated] : DELIMITERS)
    .flatMap((delimiter) =>
      recordsOf(top, delimiter, HEADER_WITHIN).map((headers, at) => {
        const found = headers.map(columnOf);
        return {
          delimiter,
          at,
          headers: headers.map((header) => cellOf(header)),
          found,
          known: new Set(found.filter(Boolean)).size,
        };
      }),
    )
    .toSorted((a, b) => b.known - a.known || a.at - b.at);
  const records = allRecords(text, best?.delimiter ?? ',');
  if (!best?.known)
    throw new CsvError(`The file has no header row. It should name columns such as ${all.slice(0, 4).join(', ')}.`);

  const { at, headers, found } = best;
  const missing = required.filter((column) => !found.includes(column));
  if (missing.length) throw new CsvError(`The header has no column for ${missing.join(' and ')}.`);
  const twice = found.find((column, index) => column && found.indexOf(column) !== index);
  if (twice)
    throw new CsvError(
      `The columns ${headers.filter((_, index) => found[index] === twice).join(' and ')} mean the same. Keep one.`,
    );

  const places = all.map((column) => [column, found.indexOf(column)] as const);
  const rows = records.flatMap((record, index): CsvRow<Column>[] => {
    const values = record.map((value) => cellOf(value));
    const repeatsHeader = headers.every((header, place) => header === (values[place] ?? ''));
    if (index <= at || repeatsHeader || !values.some(Boolean)) return [];
    if (values.slice(headers.length).some(Boolean))
      throw new CsvError(
        `Row ${index + 1} has more cells than the header. Put quotes around a cell that holds "${best.delimiter}".`,
      );
    const cells = Object.fromEntries(places.map(([column, place]) => [column, values[place] ?? '']));
    return [{ row: index + 1, cells: cells as Record<Column, string> }];
  });
  return {
    columns: all.filter((column) => found.includes(column)),
    ignored: headers.filter((header, index) => header && !found[index]),
    rows,
  };
}
