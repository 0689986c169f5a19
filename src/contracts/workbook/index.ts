// Excel's .xlsx files. Loaded on first use.
import { strFromU8, strToU8, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { csvMessages as messages } from '../csv/messages';
import { CsvError, MAX_CELLS, MAX_LINES } from '../table';
import { openZip } from '../zip/open-zip';
import { fillMerged, paddingsIn, placeOf, shownPaths, withShownText } from './markup';

const MAX_UNPACKED_BYTES = 120_000_000;
const FOLDER = 'workbook';

/** The library would unpack without a limit. */
async function unpack(bytes: Uint8Array): Promise<Map<string, string>> {
  const parts = new Map<string, string>();
  let total = 0;
  for (const [path, read] of await openZip(`${FOLDER}.zip`, bytes, { formats: [], maxFileBytes: MAX_UNPACKED_BYTES })) {
    if (!/\.(xml|rels)$/.test(path)) continue;
    const part = await read();
    if ((total += part.length) > MAX_UNPACKED_BYTES) throw new CsvError(messages.tooManyCells({ limit: MAX_CELLS }));
    parts.set(path.slice(FOLDER.length + 1), strFromU8(part));
  }
  return parts;
}

/** The library fills every gap, so one cell far down and another far to the right would take gigabytes. */
function withinLimits(sheet: string): string {
  let rows = 0;
  let columns = 1;
  for (const [tag] of sheet.matchAll(/<[^<>]*[^<>/]>/g)) {
    const [, address = 'A1'] = /\sr=["']([A-Z]*\d+)["']/.exec(tag) ?? [];
    const { row, column } = placeOf(address);
    rows = Math.max(rows, row + 1);
    columns = Math.max(columns, column + 1);
  }
  if (rows * columns > MAX_CELLS * 10) throw new CsvError(messages.tooManyCells({ limit: MAX_CELLS }));
  return sheet;
}

function repack(parts: Map<string, string>): Blob {
  const paddings = paddingsIn(parts.get('xl/styles.xml'));
  const entries = [...parts].map(([path, xml]): [string, Uint8Array] => [
    path,
    strToU8(path.includes('/worksheets/') ? withShownText(withinLimits(xml), paddings) : xml),
  ]);
  return new Blob([zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>]);
}

/** A date is written as in ISO 8601. */
const textOf = (cell: unknown): string => (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? ''));

/** The cells of each sheet that is not hidden, as text. */
export async function readSheets(bytes: Uint8Array): Promise<{ name: string; rows: string[][] }[]> {
  try {
    const parts = await unpack(bytes);
    const sheets = await readWorkbook(repack(parts));
    if (sheets.some(({ data }) => data.length > MAX_LINES))
      throw new CsvError(messages.tooManyLines({ limit: MAX_LINES }));
    const paths = shownPaths(parts.get('xl/workbook.xml'), parts.get('xl/_rels/workbook.xml.rels'));
    return sheets.flatMap(({ sheet: name, data }, at) => {
      const rows = data.map((row) => row.map(textOf));
      return paths[at] ? { name, rows: fillMerged(rows, parts.get(paths[at])) } : [];
    });
  } catch (error) {
    throw error instanceof CsvError ? error : new CsvError(messages.notCsv(), { cause: error });
  }
}
