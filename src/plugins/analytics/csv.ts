import { stringify } from 'csv-stringify/browser/esm/sync';

/** Adds a BOM, so that Excel reads UTF-8, and escapes cells that a spreadsheet would run as formulas. */
export function writeCsv(rows: (string | number | undefined)[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, quoted_string: true, record_delimiter: 'windows' });
}
