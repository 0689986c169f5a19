import writeWorkbook, { type Cell } from 'write-excel-file/universal';
import type { Cell as Value } from '../../../../contracts/column-cells';
import type { OffloadContext } from '../../../../server/platform/offload/offloaded';
import { entriesOf, type Entry } from './entries';
import { pluginColumnsOf } from './plugin-columns';
import { headerOf, rowsOf, writeRows } from './sheet';
import type { StoredModel } from './stored';

/** In characters, by column. */
const widthsOf = (added: unknown[]): number[] => [
  32,
  18,
  20,
  22,
  40,
  40,
  11,
  11,
  11,
  ...added.map(() => 26),
  38,
  10,
  9,
];

export async function csvOf(models: StoredModel[], { plugins }: OffloadContext): Promise<string> {
  const loaded = await plugins();
  return writeRows(entriesOf(models, loaded), pluginColumnsOf(loaded));
}

/** Text cells have the format Text, blank ones too, so that a spreadsheet leaves what is typed into them as it is. */
const cellOf = (value: Value): Cell => (typeof value === 'string' ? { type: String, value, format: '@' } : value);

/** A workbook in base64, of pages from `packedEntriesOf`. */
export async function workbookOf(pages: string[], { plugins }: OffloadContext): Promise<string> {
  const columns = pluginColumnsOf(await plugins());
  const rows = pages.flatMap((page) => rowsOf(JSON.parse(page) as Entry[], columns));
  const header = headerOf(columns).map((value): Cell => ({ value, fontWeight: 'bold' }));
  const options = { sheet: 'Catalogue', stickyRowsCount: 1, columns: widthsOf(columns).map((width) => ({ width })) };
  const blob = await writeWorkbook([header, ...rows.map((row) => row.map(cellOf))], options).toBlob();
  return Buffer.from(await blob.arrayBuffer()).toString('base64');
}
