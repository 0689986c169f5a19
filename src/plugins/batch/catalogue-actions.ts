import { z } from 'zod';
import { exportCatalogue, importCatalogue, MAX_CATALOGUE_BYTES, type Batch } from './contract';
import { fileTooBig } from '../../contracts/files';
import { MessageError } from '../../contracts/message';
import { defineAction, type Action } from '../../core';
import { API, I18N, MESSAGES, SESSION } from '../../services';
import { saveFile } from '../../workbench/kit';
import { LIBRARY } from '../library/api';
import { mayRead, mayWrite, outOfBin } from './actions';
import { BATCHES } from './batches';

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
  async run({ file, ...options }, get): Promise<Batch> {
    if (file.size > MAX_CATALOGUE_BYTES) throw new MessageError(fileTooBig(file.name, file.size, MAX_CATALOGUE_BYTES));
    const body = { name: file.name.slice(-100), content: await base64Of(file), dryRun: true, ...options };
    const batch = await get(API).call(importCatalogue, { params: { companyId: get(SESSION).companyId }, body });
    await get(BATCHES).follow(batch);
    return batch;
  },
});
