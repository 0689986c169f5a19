// From a file's bytes to the items of a batch.
import type { PluginColumn } from '../../../../contracts/column-cells';
import type { ColumnReading } from '../../../../contracts/mapping';
import { MessageError } from '../../../../contracts/message';
import { headerKey } from '../../../../contracts/table';
import { HttpError } from '../../../../server/platform/errors/http-error';
import type { OffloadContext } from '../../../../server/platform/offload/offloaded';
import { MAX_BATCH_MODELS, type CatalogueColumns } from '../../contract';
import type { NewItem } from '../records';
import { entriesOf, type Entry } from './entries';
import { planImport, type SheetOptions } from './import-plan';
import { catalogueMessages } from './messages';
import { pluginColumnsOf } from './plugin-columns';
import { HEADER_NAMES, meaningsOf, readSheet, type Sheet, type SheetFormat } from './sheet';
import type { StoredModel } from './stored';

export interface SheetFile extends SheetFormat {
  /** In base64. */
  content: string;
}

export interface ImportedFile extends SheetFile, SheetOptions {
  /** The whole catalogue, as pages from `packedEntriesOf`. */
  pages: string[];
}

/** As JSON, which passes between processes many times faster than objects do. */
export async function packedEntriesOf(models: StoredModel[], { plugins }: OffloadContext): Promise<string> {
  return JSON.stringify(entriesOf(models, await plugins()));
}

async function sheetIn({ content, ...format }: SheetFile, columns: PluginColumn[]): Promise<Sheet> {
  let sheet: Sheet;
  try {
    sheet = await readSheet(Buffer.from(content, 'base64'), format, columns);
  } catch (error) {
    throw error instanceof MessageError ? new HttpError(400, error.detail) : error;
  }
  const known = [...Object.keys(HEADER_NAMES), ...columns.map(({ key }) => key)];
  for (const [header, meaning] of Object.entries(format.mapping?.columns ?? {})) {
    if (!sheet.readings.some(({ key }) => key === headerKey(header)))
      throw new HttpError(400, catalogueMessages.noSuchColumn({ header }));
    if (meaning && !known.includes(meaning))
      throw new HttpError(
        400,
        catalogueMessages.noSuchMeaning({
          meaning,
          meanings: meaningsOf(sheet, columns)
            .map(({ id }) => id)
            .join(', '),
        }),
      );
  }
  const hasKey = sheet.columns.some((column) => ['id', 'file', 'sku', 'name'].includes(column));
  const problem = sheet.problem ?? (hasKey ? undefined : catalogueMessages.noKey());
  if (!problem && !sheet.rows.length) throw new HttpError(400, catalogueMessages.noRows());
  return { ...sheet, problem };
}

export async function columnsOf(file: SheetFile, { plugins }: OffloadContext): Promise<CatalogueColumns> {
  const columns = pluginColumnsOf(await plugins());
  const sheet = await sheetIn(file, columns);
  return { columns: sheet.readings, meanings: meaningsOf(sheet, columns), problem: sheet.problem };
}

export async function importOf(
  { content, encoding, mapping, remembered, pages, ...options }: ImportedFile,
  { plugins }: OffloadContext,
): Promise<{ items: NewItem[]; ignored: string[]; readings: ColumnReading[] }> {
  const columns = pluginColumnsOf(await plugins());
  const sheet = await sheetIn({ content, encoding, mapping, remembered }, columns);
  if (sheet.problem) throw new HttpError(400, sheet.problem);
  const entries = pages.flatMap((page) => JSON.parse(page) as Entry[]);
  const items = planImport(sheet, entries, { ...options, columns });
  if (items.length > MAX_BATCH_MODELS) throw new HttpError(413, catalogueMessages.tooMany({ limit: MAX_BATCH_MODELS }));
  return { items, ignored: sheet.ignored, readings: sheet.readings };
}
