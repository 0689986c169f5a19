import type { Api } from '../../../../server/domain/access/api';
import { mappingOf } from '../../../../server/domain/companies/mappings';
import { requireFormats } from '../../../../server/domain/library/matching';
import type { Backend } from '../../../../server/platform/backend';
import { HttpError } from '../../../../server/platform/errors/http-error';
import { offload } from '../../../../server/platform/offload/offload';
import { PUSHES } from '../../../automation/server/api';
import { exportCatalogue, importCatalogue, MAX_CATALOGUE_BYTES, readCatalogueColumns } from '../../contract';
import type { Plan } from '../plan';
import { createBatch } from '../records';
import { exportRows, exportWorkbook, packEntries, planFile, readColumns } from './catalogue-offload';
import { catalogueMessages } from './messages';
import { pluginColumnsOf } from './plugin-columns';
import { writeHeader } from './sheet';
import { storedModels } from './stored';

const REPUBLISH: Plan['ending'] = { command: 'publishing.republish', args: { ifChanged: true } };

function checkSize(content: string): void {
  if (Buffer.byteLength(content, 'base64') > MAX_CATALOGUE_BYTES)
    throw new HttpError(413, catalogueMessages.tooBig({ limit: MAX_CATALOGUE_BYTES }));
}

export function catalogueRoutes(api: Api, backend: Backend): void {
  const { database, jobs } = backend;

  api(exportCatalogue, async ({ caller, query: { format, ...filter } }) => {
    requireFormats(filter, backend.plugins.formats);
    const pages: string[] = [];
    let models = 0;
    for await (const page of storedModels(database, caller.companyId, { filter })) {
      pages.push(await offload(backend, format === 'csv' ? exportRows : packEntries, page));
      models += page.length;
    }
    if (format === 'csv') return { csv: writeHeader(pluginColumnsOf(backend.plugins)) + pages.join(''), models };
    return { xlsx: await offload(backend, exportWorkbook, pages), models };
  });

  api(readCatalogueColumns, async ({ caller, body }) => {
    checkSize(body.content);
    const remembered = await mappingOf(database, caller.companyId, 'catalogue');
    return offload(backend, readColumns, { ...body, remembered });
  });

  api(importCatalogue, async ({ caller, body: { name, dryRun, republish, collection, ...file } }) => {
    checkSize(file.content);
    const remembered = await mappingOf(database, caller.companyId, 'catalogue');
    const paths = await backend.features.get(PUSHES).pushedPaths(database, caller.companyId, collection);
    const pages: string[] = [];
    for await (const page of storedModels(database, caller.companyId))
      pages.push(await offload(backend, packEntries, page));
    const { items, ignored, readings } = await offload(backend, planFile, { ...file, remembered, pages, paths });
    const plan = { steps: [], ending: republish ? REPUBLISH : undefined };
    const batch = await database
      .transaction()
      .execute((transaction) => createBatch(transaction, caller, { name, plan, dryRun, items, ignored }))
      .finally(() => jobs.wake());
    return { ...batch, columns: readings };
  });
}
