// From a file's bytes to the items of a batch.
import type { PluginColumn } from '../../../../contracts/column-cells';
import { MessageError } from '../../../../contracts/message';
import { HttpError } from '../../../../server/platform/errors/http-error';
import type { OffloadContext } from '../../../../server/platform/offload/offloaded';
import { MAX_BATCH_MODELS } from '../../contract';
import type { NewItem } from '../records';
import { entriesOf, type Entry } from './entries';
import { planImport, type SheetOptions } from './import-plan';
import { catalogueMessages } from './messages';
import { pluginColumnsOf } from './plugin-columns';
import { readSheet, type Sheet } from './sheet';
import type { StoredModel } from './stored';

export interface ImportedFile extends SheetOptions {
  /** In base64. */
  content: string;
  /** The whole catalogue, as pages from `packedEntriesOf`. */
  pages: string[];
  encoding?: string;
}

/** As JSON, which passes between processes many times faster than objects do. */
export async function packedEntriesOf(models: StoredModel[], { plugins }: OffloadContext): Promise<string> {
  return JSON.stringify(entriesOf(models, await plugins()));
}

async function sheetIn(content: string, encoding: string | undefined, columns: PluginColumn[]): Promise<Sheet> {
  let sheet: Sheet;
  try {
    sheet = await readSheet(Buffer.from(content, 'base64'), encoding, columns);
  } catch (error) {
    throw error instanceof MessageError ? new HttpError(400, error.detail) : error;
  }
  if (sheet.problem) throw new HttpError(400, sheet.problem);
  if (!sheet.columns.some((column) => ['id', 'file', 'sku', 'name'].includes(column)))
    throw new HttpError(400, catalogueMessages.noKey());
  if (!sheet.rows.length) throw new HttpError(400, catalogueMessages.noRows());
  return sheet;
}

export async function importOf(
  { content, encoding, pages, ...options }: ImportedFile,
  { plugins }: OffloadContext,
): Promise<{ items: NewItem[]; ignored: string[] }> {
  const columns = pluginColumnsOf(await plugins());
  const sheet = await sheetIn(content, encoding, columns);
  const entries = pages.flatMap((page) => JSON.parse(page) as Entry[]);
  const items = planImport(sheet, entries, { ...options, columns });
  if (items.length > MAX_BATCH_MODELS) throw new HttpError(413, catalogueMessages.tooMany({ limit: MAX_BATCH_MODELS }));
  return { items, ignored: sheet.ignored };
}
