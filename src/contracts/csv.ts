// Tables as spreadsheets save them. The browser build of csv-parse runs in Node too.
import { parse } from 'csv-parse/browser/esm/sync';
import { csvMessages as messages } from './csv/messages';
import {
  CsvError,
  findHeader,
  gridOf,
  HEADER_WITHIN,
  MAX_CELLS,
  MAX_LINES,
  type Grid,
  type KnownHeaders,
} from './table';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_LINE_LENGTH = 20_000;

/** Drops blank rows at the end and checks the limits: a small file of nothing but commas would take minutes to parse. */
function withinLimits(text: string): string {
  const isDelimiter = (at: number): boolean => DELIMITERS.includes(text[at]!);
  const isLineEnd = (at: number): boolean => text[at] === '\n' || text[at] === '\r';
  let end = text.length;
  while (end && (isDelimiter(end - 1) || isLineEnd(end - 1))) end--;
  // The last row keeps its blank cells, which a row that is cut short lacks.
  while (end && isDelimiter(end)) end++;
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

/** Reads a table from text, with whichever delimiter its header has. */
export function readCsv(decoded: string, known: KnownHeaders): Grid {
  const whole = decoded.replace(/^\uFEFF+/, '');
  if (whole.includes('\0')) throw new CsvError(messages.notCsv());
  const [hint = '', stated] = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i.exec(whole) ?? [];
  const text = withinLimits(whole.slice(hint.length));
  if (!text.trim()) throw new CsvError(messages.empty());
  const top = text.slice(0, HEADER_WITHIN * MAX_LINE_LENGTH);
  const delimiters = stated ? [stated] : DELIMITERS;
  const header = findHeader(
    delimiters.map((delimiter) => recordsOf(top, delimiter, HEADER_WITHIN)),
    known,
  );
  const delimiter = delimiters[header?.reading ?? 0]!;
  return gridOf(allRecords(text, delimiter), header, known, delimiter);
}
