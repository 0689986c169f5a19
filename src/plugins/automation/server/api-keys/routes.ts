import { randomUUID } from 'node:crypto';
import { KEY_SCOPES } from '../../../../contracts/access';
import type { Api } from '../../../../server/domain/access/api';
import type { Backend } from '../../../../server/platform/backend';
import { fromJson, toJson } from '../../../../server/platform/database/json';
import { HttpError } from '../../../../server/platform/errors/http-error';
import { hashOfToken } from '../../../../server/platform/random-token';
import { createApiKey, listApiKeys, revokeApiKey, type ApiKey } from '../../contract/api-keys';
import { hintOf, newKey } from './keys';
import { apiKeyMessages } from './messages';

const MAX_KEYS = 100;

export function apiKeyRoutes(api: Api, { database }: Backend): void {
  async function keysOf(companyId: string): Promise<ApiKey[]> {
    const rows = await database
      .selectFrom('api_keys')
      .innerJoin('members', 'members.sub', 'api_keys.created_by')
      .selectAll('api_keys')
      .select(['members.name as creator', 'members.email'])
      .where('api_keys.company_id', '=', companyId)
      .orderBy('api_keys.created_at')
      .execute();
    return rows.map((row) => ({
      id: row.id,
      name: row.name,
      hint: row.hint,
      scopes: fromJson(row, 'scopes'),
      createdBy: row.creator || row.email,
      createdTime: row.created_at,
      expiresTime: row.expires_at ?? undefined,
      usedTime: row.used_at ?? undefined,
    }));
  }

  api(listApiKeys, async ({ caller }) => ({ items: await keysOf(caller.companyId) }));

  api(createApiKey, async ({ caller: { companyId, sub }, body: { name, scopes, days } }) => {
    if ((await keysOf(companyId)).length >= MAX_KEYS)
      throw new HttpError(413, apiKeyMessages.tooMany({ limit: MAX_KEYS }));
    const id = randomUUID();
    const key = newKey();
    const now = Date.now();
    // Every key may read, since it must be able to poll the jobs that it starts.
    const granted = KEY_SCOPES.filter((each) => each === 'read' || scopes.includes(each));
    await database
      .insertInto('api_keys')
      .values({
        id,
        company_id: companyId,
        name,
        key_hash: hashOfToken(key),
        hint: hintOf(key),
        scopes: toJson(granted),
        created_by: sub,
        created_at: now,
        expires_at: days ? now + days * 86_400_000 : null,
      })
      .execute();
    return { ...(await keysOf(companyId)).find((each) => each.id === id)!, key };
  });

  api(revokeApiKey, async ({ caller, params }) => {
    const { numDeletedRows } = await database
      .deleteFrom('api_keys')
      .where('id', '=', params.uuid)
      .where('company_id', '=', caller.companyId)
      .executeTakeFirst();
    if (!numDeletedRows) throw new HttpError(404, apiKeyMessages.notFound());
    return {};
  });
}
