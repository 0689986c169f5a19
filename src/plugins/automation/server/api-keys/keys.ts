import type { KeyHolder } from '../../../../server/domain/access/key-scopes';
import { keyMessages } from '../../../../server/domain/access/messages';
import type { Database } from '../../../../server/platform/database/connect';
import { fromJson } from '../../../../server/platform/database/json';
import { HttpError } from '../../../../server/platform/errors/http-error';
import { outageOf } from '../../../../server/platform/errors/outage';
import { hashOfToken, randomToken } from '../../../../server/platform/random-token';

const PREFIX = 'plinth_';
/** `used_at` is updated this often at most, so that most requests write nothing. */
const USED_AT_INTERVAL_MS = 60_000;

export const newKey = (): string => PREFIX + randomToken();
export const hintOf = (key: string): string => key.slice(0, PREFIX.length + 4);

/** The member that a key acts for. Throws for a key that is unknown, revoked or expired. */
export async function authenticateKey(database: Database, key: string): Promise<KeyHolder | undefined> {
  if (!key.startsWith(PREFIX)) return undefined;
  const now = Date.now();
  const row = await database
    .selectFrom('api_keys')
    .innerJoin('members', 'members.sub', 'api_keys.created_by')
    .select([
      'api_keys.id',
      'api_keys.name as key_name',
      'scopes',
      'expires_at',
      'used_at',
      'sub',
      'email',
      'members.name',
    ])
    .where('key_hash', '=', hashOfToken(key))
    .executeTakeFirst();
  if (!row || (row.expires_at ?? Infinity) <= now) throw new HttpError(401, keyMessages.invalid());
  if (now - (row.used_at ?? 0) > USED_AT_INTERVAL_MS) {
    const update = database.updateTable('api_keys').set({ used_at: now }).where('id', '=', row.id).execute();
    // On a full disk, a key must still read and delete.
    await update.catch((error: unknown) => (outageOf(error) === 'full' ? undefined : Promise.reject(error)));
  }
  return {
    sub: row.sub,
    email: row.email,
    name: row.name,
    key: { id: row.id, name: row.key_name },
    keyScopes: fromJson(row, 'scopes'),
  };
}
