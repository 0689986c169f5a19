import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { fold } from '../../../contracts/text';
import type { Api } from '../../../server/domain/access/api';
import { lockCompany } from '../../../server/domain/companies/quota';
import { refOf, requireModel } from '../../../server/domain/models/records';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson, toJson } from '../../../server/platform/database/json';
import type { Tables } from '../../../server/platform/database/tables';
import { HttpError } from '../../../server/platform/errors/http-error';
import { JsonText } from '../../../server/platform/http/json-text';
import {
  borrowFiles,
  createMacro,
  deleteMacro,
  listMacros,
  updateMacro,
  type StoredMacro,
} from '../contract/endpoints';
import type { Macro } from '../contract/macro';
import { borrow, draftFolder } from './borrow';
import { macroMessages } from './messages';

const MAX_MACROS = 200;
const MAX_MACRO_LENGTH = 200_000;
const ROWS_PER_PAGE = 4;

interface Listed {
  id: string;
  revision: number;
  name: string;
  json: string;
}

const describe = (row: Selectable<Tables['macros']>): StoredMacro => ({
  id: row.id,
  revision: row.revision,
  updatedTime: row.updated_at,
  macro: fromJson(row, 'macro'),
});

/** In the order of their names. Together they may be 40 MB, so they are read a few at a time and kept as JSON. */
async function macrosOf(database: Database, companyId: string): Promise<Listed[]> {
  const all = database.selectFrom('macros').selectAll().where('company_id', '=', companyId).orderBy('id');
  const listed: Listed[] = [];
  let rows = await all.limit(ROWS_PER_PAGE).execute();
  while (rows.length) {
    for (const stored of rows.map(describe))
      listed.push({ id: stored.id, revision: stored.revision, name: stored.macro.name, json: JSON.stringify(stored) });
    rows = await all.where('id', '>', rows.at(-1)!.id).limit(ROWS_PER_PAGE).execute();
  }
  return listed.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** Stores a new macro, or replaces `existing` if its revision is current. Names are unique, since commands use them. */
async function store(
  transaction: Database,
  companyId: string,
  macro: Macro,
  existing?: { id: string; revision: number },
): Promise<StoredMacro> {
  await lockCompany(transaction, companyId);
  const all = await macrosOf(transaction, companyId);
  const stored = all.find(({ id }) => id === existing?.id);
  const values = { macro: toJson(macro), revision: (stored?.revision ?? 0) + 1, updated_at: Date.now() };
  if (existing && !stored) throw new HttpError(404, macroMessages.notFound());
  if (stored?.revision !== existing?.revision) throw new HttpError(409, macroMessages.conflict());
  if (values.macro.length > MAX_MACRO_LENGTH)
    throw new HttpError(413, macroMessages.tooLong({ limit: MAX_MACRO_LENGTH }));
  if (!existing && all.length >= MAX_MACROS) throw new HttpError(413, macroMessages.tooMany({ limit: MAX_MACROS }));
  if (all.some((other) => other !== stored && fold(other.name) === fold(macro.name)))
    throw new HttpError(409, macroMessages.nameTaken({ name: macro.name }), 'name');
  const row = await transaction
    .insertInto('macros')
    .values({ id: existing?.id ?? randomUUID(), company_id: companyId, created_at: Date.now(), ...values })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(values))
    .returningAll()
    .executeTakeFirstOrThrow();
  return describe(row);
}

export function macroRoutes(api: Api, { database, files }: Backend): void {
  api(listMacros, async ({ caller }) => {
    const items = (await macrosOf(database, caller.companyId)).map(({ json }, at) => (at ? `,${json}` : json));
    return new JsonText(['{"items":[', ...items, ']}']);
  });

  api(createMacro, ({ caller, body }) =>
    database.transaction().execute((transaction) => store(transaction, caller.companyId, body.macro)),
  );

  api(updateMacro, ({ caller, params, body: { macro, revision } }) =>
    database
      .transaction()
      .execute((transaction) => store(transaction, caller.companyId, macro, { id: params.uuid, revision })),
  );

  api(deleteMacro, async ({ caller, params }) => {
    const { numDeletedRows } = await database
      .deleteFrom('macros')
      .where('id', '=', params.uuid)
      .where('company_id', '=', caller.companyId)
      .executeTakeFirst();
    if (!numDeletedRows) throw new HttpError(404, macroMessages.notFound());
    return {};
  });

  api(borrowFiles, async ({ caller: { companyId }, params, body }) => {
    const model = refOf(await requireModel(database, companyId, params.uuid));
    const folders = body.from.map((modelId) => draftFolder({ companyId, modelId }));
    await borrow(files, model, body.files, folders);
    return {};
  });
}
