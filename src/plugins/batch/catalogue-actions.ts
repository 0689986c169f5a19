import { z } from 'zod';
import { exportCatalogue, importCatalogue, MAX_CATALOGUE_BYTES, readCatalogueColumns, type Batch } from './contract';
import { fileTooBig } from '../../contracts/files';
import { mappingSchema, mergeMappings, NO_MAPPING } from '../../contracts/mapping';
import { MessageError, type Message } from '../../contracts/message';
import { defineAction, type Action, type Resolve } from '../../core';
import { API, I18N, MAPPINGS, MESSAGES, SESSION } from '../../services';
import { saveFile } from '../../workbench/kit';
import { LIBRARY } from '../library/api';
import { mayRead, mayWrite, outOfBin } from './actions';
import { BATCHES, type SheetRequest } from './batches';

const WORKBOOK = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

/** Exports what the library's search and filters find. */
function exporter(id: string, format: 'csv' | 'xlsx'): Action {
  return defineAction({
    id,
    when: [mayRead, outOfBin],
    async run(_, get) {
      const input = { params: { companyId: get(SESSION).companyId }, query: { ...get(LIBRARY).filter, format } };
      const { csv, xlsx = '', models } = await get(API).call(exportCatalogue, input);
      const content = csv ?? Uint8Array.from(atob(xlsx), (byte) => byte.charCodeAt(0));
      saveFile(new Blob([content], { type: csv ? 'text/csv' : WORKBOOK }), `catalogue.${format}`);
      get(MESSAGES).show('success', get(I18N).t('catalogue.exported', { count: models }));
    },
  });
}

export const exportWorkbook = exporter('catalogue.exportWorkbook', 'xlsx');
export const exportCsv = exporter('catalogue.export', 'csv');

export const openImport = defineAction({
  id: 'catalogue.import',
  when: [mayWrite],
  run: (_, get) => get(BATCHES).show({ is: 'import' }),
});

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(String(reader.result).split('base64,')[1] ?? ''));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}

/** Gives the dry run, or else the problem that the dialog now asks about. */
async function checkFile(request: SheetRequest, get: Resolve): Promise<{ batch?: Batch; problem?: Message }> {
  const { file, encoding, mapping, ...options } = request;
  if (file.size > MAX_CATALOGUE_BYTES) throw new MessageError(fileTooBig(file.name, file.size, MAX_CATALOGUE_BYTES));
  const batches = get(BATCHES);
  batches.checking = request;
  const params = { companyId: get(SESSION).companyId };
  const format = { content: await base64Of(file), encoding, mapping };
  const columns = await get(API).call(readCatalogueColumns, { params, body: format });
  const body = { name: file.name.slice(-100), dryRun: true, ...format, ...options };
  const batch = columns.problem ? undefined : await get(API).call(importCatalogue, { params, body });
  // Ignore the answer if the dialog was closed, or a newer request has started.
  if (batches.checking === request) {
    if (!batch) batches.show({ is: 'import' });
    batches.setSheet({ ...columns, request, batch: batch?.id });
    if (batch) await batches.follow(batch);
  }
  return { batch, problem: columns.problem };
}

/** Starts the dry run of a file. `batch.continue` then makes its changes. */
export const check = defineAction({
  id: 'catalogue.check',
  args: z.object({
    file: z.custom<File>((value) => value instanceof File),
    encoding: z.string().optional(),
    republish: z.boolean().optional(),
    overwrite: z.boolean().optional(),
  }),
  hidden: true,
  when: [mayWrite],
  async run(request, get): Promise<Batch> {
    get(BATCHES).setSheet(undefined);
    const { batch, problem } = await checkFile(request, get);
    if (!batch) throw new MessageError(problem!);
    return batch;
  },
});

/** Says what columns of the checked file hold, remembers that for the company, and checks the file again. */
export const mapColumns = defineAction({
  id: 'catalogue.map',
  args: mappingSchema.pick({ columns: true }),
  hidden: true,
  when: [mayWrite],
  async run(change, get): Promise<Batch | undefined> {
    const batches = get(BATCHES);
    const { sheet } = batches;
    if (!sheet) throw get(I18N).error('catalogue.noFile');
    const { columns } = mergeMappings({ ...NO_MAPPING, ...sheet.request.mapping }, change);
    const request = { ...sheet.request, mapping: { columns } };
    // The dry run that is shown is now out of date, and the choice shows at once.
    const chosen = sheet.columns.map((column) =>
      Object.hasOwn(change.columns, column.key)
        ? { ...column, meaning: change.columns[column.key] ?? undefined, guessed: false }
        : column,
    );
    batches.setSheet({ ...sheet, columns: chosen, request, isStale: true });
    const [{ batch }] = await Promise.all([
      checkFile(request, get),
      get(MAPPINGS).remember('catalogue', { ...NO_MAPPING, ...change }),
    ]);
    return batch;
  },
});
