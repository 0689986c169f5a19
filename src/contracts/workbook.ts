// Excel's .xlsx files. Loaded on first use.
import { strFromU8, strToU8, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { csvMessages as messages } from './csv/messages';
import { CsvError, MAX_CELLS, MAX_LINES } from './table';
import { openZip } from './zip/open-zip';

const MAX_UNPACKED_BYTES = 120_000_000;
const FOLDER = 'workbook';

/** The library would unpack without a limit, and would read a cell such as #N/A as blank, which clears a setting. */
async function checked(bytes: Uint8Array): Promise<Uint8Array> {
  const parts: Record<string, Uint8Array> = {};
  let total = 0;
  for (const [path, read] of await openZip(`${FOLDER}.zip`, bytes, MAX_UNPACKED_BYTES)) {
    if (!/\.(xml|rels)$/.test(path)) continue;
    const part = await read();
    if ((total += part.length) > MAX_UNPACKED_BYTES) throw new CsvError(messages.tooManyCells({ limit: MAX_CELLS }));
    parts[path.slice(FOLDER.length + 1)] = path.includes('/worksheets/')
      ? strToU8(withinLimits(strFromU8(part)))
      : part;
  }
  return zipSync(parts, { level: 0 });
}

/** The library fills every gap, so one cell far down and another far to the right would take gigabytes. */
function withinLimits(sheet: string): string {
  let rows = 0;
  let columns = 0;
  for (const [, letters = '', row] of sheet.matchAll(/ r=["']([A-Z]*)(\d+)["'][^<>/]*>/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  if (rows * Math.max(1, columns) > MAX_CELLS * 10) throw new CsvError(messages.tooManyCells({ limit: MAX_CELLS }));
  return sheet.replace(/(<(?:\w+:)?c [^<>]*?\bt=["'])e(?=["'])/g, '$1str');
}

/** A date is written as in ISO 8601. */
const textOf = (cell: unknown): string => (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? ''));

/** The cells of each sheet, as text. */
export async function readSheets(bytes: Uint8Array): Promise<string[][][]> {
  try {
    const sheets = await readWorkbook(new Blob([(await checked(bytes)) as Uint8Array<ArrayBuffer>]));
    if (sheets.some(({ data }) => data.length > MAX_LINES))
      throw new CsvError(messages.tooManyLines({ limit: MAX_LINES }));
    return sheets.map(({ data }) => data.map((row) => row.map(textOf)));
  } catch (error) {
    throw error instanceof CsvError ? error : new CsvError(messages.notCsv(), { cause: error });
  }
}
