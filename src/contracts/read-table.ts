import { readCsv } from './csv';
import { csvMessages as messages } from './csv/messages';
import { CsvError, findHeader, tableOf, type ColumnNames, type Table } from './table';
import { decodeText } from './text';

const startsWith = (bytes: Uint8Array, mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

export const isWorkbook = (bytes: Uint8Array): boolean => startsWith(bytes, [0x50, 0x4b, 3, 4]);

/** Reads a workbook, or CSV in Unicode or the named encoding. Throws a `MessageError` that names the cause. */
export async function readTable<Column extends string>(
  bytes: Uint8Array,
  names: ColumnNames<Column>,
  encoding?: string,
): Promise<Table<Column>> {
  // Excel's format up to 2003, and any workbook with a password.
  if (startsWith(bytes, [0xd0, 0xcf, 0x11, 0xe0])) throw new CsvError(messages.notCsv());
  if (!isWorkbook(bytes)) return readCsv(decodeText(bytes, encoding), names);
  const sheets = await (await import('./workbook')).readSheets(bytes);
  const readings = sheets.map(({ rows }) => rows);
  const header = findHeader(readings, names);
  const alike = sheets.filter(({ rows }) => {
    const own = findHeader([rows], names);
    return own && rows.length > own.at + 1 && header!.found.every((column) => !column || own.found.includes(column));
  });
  if (alike[1]) throw new CsvError(messages.twoSheets({ sheets: alike.map(({ name }) => name) }));
  return { ...tableOf(readings[header?.reading ?? 0] ?? [], header, names), typed: true };
}
