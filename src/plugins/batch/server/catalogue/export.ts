import writeWorkbook, { type Cell } from 'write-excel-file/universal';
import type { OffloadContext } from '../../../../server/platform/offload/offloaded';
import { entriesOf, type Entry } from './entries';
import { HEADER, rowsOf, writeRows, type SheetRow } from './sheet';
import type { StoredModel } from './stored';

/** In characters, by column. */
const WIDTHS = [32, 18, 20, 22, 40, 40, 11, 11, 11, 38, 10, 9];

export async function csvOf(models: StoredModel[], { plugins }: OffloadContext): Promise<string> {
  return writeRows(entriesOf(models, await plugins()));
}

/** Text cells have the format Text, blank ones too, so that a spreadsheet leaves what is typed into them as it is. */
const cellOf = (value: SheetRow[number]): Cell =>
  typeof value === 'string' ? { type: String, value, format: '@' } : value;

/** A workbook in base64, of pages from `packedEntriesOf`. */
export async function workbookOf(pages: string[]): Promise<string> {
  const rows = pages.flatMap((page) => rowsOf(JSON.parse(page) as Entry[]));
  const header = HEADER.map((value): Cell => ({ value, fontWeight: 'bold' }));
  const options = { sheet: 'Catalogue', stickyRowsCount: 1, columns: WIDTHS.map((width) => ({ width })) };
  const blob = await writeWorkbook([header, ...rows.map((row) => row.map(cellOf))], options).toBlob();
  return Buffer.from(await blob.arrayBuffer()).toString('base64');
}
