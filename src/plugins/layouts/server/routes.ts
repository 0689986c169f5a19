import { randomUUID } from 'node:crypto';
import { fold } from '../../../contracts/text';
import type { Api } from '../../../server/domain/access/api';
import type { Member } from '../../../server/domain/companies/members';
import type { Backend } from '../../../server/platform/backend';
import { fromJson, toJson, type Json } from '../../../server/platform/database/json';
import { HttpError } from '../../../server/platform/errors/http-error';
import { httpMessages } from '../../../server/platform/errors/messages';
import { changeLayout, deleteLayout, listLayouts, MAX_LAYOUTS, saveLayout, type StoredLayout } from '../contract';
import { layoutMessages } from './messages';
import type { LayoutsTable } from './tables';

const MAX_LAYOUT_LENGTH = 20_000;

function serializeLayout(layout: StoredLayout): Json<StoredLayout> {
  const json = toJson(layout);
  if (json.length > MAX_LAYOUT_LENGTH) throw new HttpError(413, layoutMessages.tooLarge({ limit: MAX_LAYOUT_LENGTH }));
  return json;
}

export function layoutRoutes(api: Api, { database }: Backend): void {
  const namesOf = (companyId: string, sub: string): Promise<Pick<LayoutsTable, 'id' | 'folded_name'>[]> =>
    database
      .selectFrom('layouts')
      .select(['id', 'folded_name'])
      .where('company_id', '=', companyId)
      .where('sub', '=', sub)
      .execute();

  async function requireChangeable({ companyId, sub, role }: Member, id: string): Promise<LayoutsTable> {
    const row = await database
      .selectFrom('layouts')
      .selectAll()
      .where('id', '=', id)
      .where('company_id', '=', companyId)
      .executeTakeFirst();
    if (!row || (row.sub !== sub && !row.shared)) throw new HttpError(404, layoutMessages.notFound());
    if (row.sub !== sub && role !== 'ADMIN') throw new HttpError(403, httpMessages.role());
    return row;
  }

  api(listLayouts, async ({ caller: { companyId, sub } }) => {
    const rows = await database
      .selectFrom('layouts')
      .leftJoin('members', (join) =>
        join.onRef('members.sub', '=', 'layouts.sub').onRef('members.company_id', '=', 'layouts.company_id'),
      )
      .selectAll('layouts')
      .select(['members.name as author', 'members.email'])
      .where('layouts.company_id', '=', companyId)
      .where((row) => row('layouts.sub', '=', sub).or('shared', '=', 1))
      .orderBy('layouts.created_at')
      .orderBy('layouts.id')
      .execute();
    return {
      items: rows.map((row) => ({
        id: row.id,
        name: row.name,
        shared: row.shared === 1,
        mine: row.sub === sub,
        author: row.author || (row.email ?? ''),
        layout: fromJson(row, 'layout'),
      })),
    };
  });

  api(saveLayout, async ({ authorise, body }) => {
    const { companyId, sub } = await authorise('companyR');
    const folded = fold(body.name);
    if ((await namesOf(companyId, sub)).filter((other) => other.folded_name !== folded).length >= MAX_LAYOUTS)
      throw new HttpError(413, layoutMessages.tooMany({ limit: MAX_LAYOUTS }));
    const values = { name: body.name, shared: body.shared ? 1 : 0, layout: serializeLayout(body.layout) } as const;
    return database
      .insertInto('layouts')
      .values({ id: randomUUID(), company_id: companyId, sub, folded_name: folded, created_at: Date.now(), ...values })
      .onConflict((conflict) => conflict.columns(['company_id', 'sub', 'folded_name']).doUpdateSet(values))
      .returning('id')
      .executeTakeFirstOrThrow();
  });

  api(changeLayout, async ({ authorise, params, body }) => {
    const row = await requireChangeable(await authorise('companyR'), params.uuid);
    const { name = row.name, shared = row.shared === 1, layout } = body;
    if (
      (await namesOf(row.company_id, row.sub)).some((other) => other.id !== row.id && other.folded_name === fold(name))
    )
      throw new HttpError(409, layoutMessages.nameTaken({ name }));
    await database
      .updateTable('layouts')
      .set({
        name,
        folded_name: fold(name),
        shared: shared ? 1 : 0,
        ...(layout && { layout: serializeLayout(layout) }),
      })
      .where('id', '=', row.id)
      .execute();
    return {};
  });

  api(deleteLayout, async ({ authorise, params }) => {
    const { id } = await requireChangeable(await authorise('companyR'), params.uuid);
    await database.deleteFrom('layouts').where('id', '=', id).execute();
    return {};
  });
}
