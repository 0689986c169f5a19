// Tables as spreadsheets save them. The browser build of csv-parse runs in Node too.
import { parse } from 'csv-parse/browser/esm/sync';
import { csvMessages as messages } from './csv/messages';
import { MessageError } from './message';
import { decodeText, fold } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
/** How far down a header is looked for, below titles and notes. */
const HEADER_WITHIN = 20;
const MAX_LINES = 100_000;
const MAX_LINE_LENGTH = 20_000;
const MAX_CELLS = 2_000_000;

export class CsvError extends MessageError {}

export interface CsvRow<Column extends string> {
  /** The row's number as a spreadsheet shows it. */
  row: number;
  /** Trimmed. Empty where the cell or the whole column is missing. */
  cells: Record<Column, string>;
}

export interface CsvTable<Column extends string> {
  /** The known columns that the file has. */
  columns: Column[];
  /** Its other headers. */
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

/** Drops blank rows at the end and checks the limits: a small file of nothing but commas would take minutes to parse. */
function withinLimits(text: string): string {
  const isDelimiter = (at: number): boolean => DELIMITERS.includes(text[at]!);
  const isLineEnd = (at: number): boolean => text[at] === '\n' || text[at] === '\r';
  let end = text.length;
  while (end && (isDelimiter(end - 1) || isLineEnd(end - 1))) end--;
  let lines = 1;
  let longest = 0;
  let cells = 0;
  for (let at = 0, start = 0; at < end; at++) {
    if (isDelimiter(at)) cells++;
    if (!isLineEnd(at)) longest = Math.max(longest, at + 1 - start);
    else {
      start = at + 1;
      if (!text.startsWith('\r\n', at)) lines++;
    }
  }
  if (lines > MAX_LINES) throw new CsvError(messages.tooManyLines({ limit: MAX_LINES }));
  if (longest > MAX_LINE_LENGTH) throw new CsvError(messages.lineTooLong({ limit: MAX_LINE_LENGTH }));
  if (cells > MAX_CELLS) throw new CsvError(messages.tooManyCells({ limit: MAX_CELLS }));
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
    const row = (records ?? 0) + 1;
    if (code === 'CSV_QUOTE_NOT_CLOSED') throw new CsvError(messages.unclosedQuote({ row }));
    throw new CsvError(messages.unreadableRow({ row, cause: message }));
  }
}

/**
 * Reads the columns that `names` lists, each with its aliases. Letter case, accents, spaces and
 * punctuation in a header are ignored. Throws a `CsvError` that names the cause.
 */
export function readCsv<Column extends string>(
  file: Uint8Array | string,
  names: Record<Column, readonly string[]>,
  required: readonly NoInfer<Column>[] = [],
): CsvTable<Column> {
  const decoded = (typeof file === 'string' ? file : decodeText(file)).replace(/^\uFEFF+/, '');
  if (decoded.startsWith('PK\u0003\u0004') || decoded.includes('\0')) throw new CsvError(messages.notCsv());
  const [hint = '', stated] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(decoded) ?? [];
  const text = withinLimits(decoded.slice(hint.length));
  if (!text.trim()) throw new CsvError(messages.empty());

  const all = Object.keys(names) as Column[];
  // A column's own name comes last, to win over another's alias.
  const spellings = [
    ...all.toReversed().flatMap((column) => names[column].map((name) => [name, column] as const)),
    ...all.map((column) => [column, column] as const),
  ];
  const byKey = new Map(spellings.map(([name, column]) => [keyOf(name), column]));
  const columnOf = (header: string): Column | undefined => byKey.get(keyOf(header));
  const top = text.slice(0, HEADER_WITHIN * MAX_LINE_LENGTH);
  // Pick the delimiter and the header row that match the most known columns.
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
  if (!best?.known) throw new CsvError(messages.noHeader({ columns: all.slice(0, 4).join(', ') }));

  const { at, headers, found } = best;
  const missing = required.filter((column) => !found.includes(column));
  if (missing.length) throw new CsvError(messages.missingColumns({ columns: missing }));
  const twice = found.find((column, index) => column && found.indexOf(column) !== index);
  if (twice)
    throw new CsvError(messages.duplicateColumns({ columns: headers.filter((_, index) => found[index] === twice) }));

  const places = all.map((column) => [column, found.indexOf(column)] as const);
  const rows = records.flatMap((record, index): CsvRow<Column>[] => {
    const values = record.map((value) => cellOf(value));
    const repeatsHeader = headers.every((header, place) => header === (values[place] ?? ''));
    if (index <= at || repeatsHeader || !values.some(Boolean)) return [];
    if (values.slice(headers.length).some(Boolean))
      throw new CsvError(messages.extraCells({ row: index + 1, delimiter: best.delimiter }));
    const cells = Object.fromEntries(places.map(([column, place]) => [column, values[place] ?? '']));
    return [{ row: index + 1, cells: cells as Record<Column, string> }];
  });
  return {
    columns: all.filter((column) => found.includes(column)),
    ignored: headers.filter((header, index) => header && !found[index]),
    rows,
  };
}
