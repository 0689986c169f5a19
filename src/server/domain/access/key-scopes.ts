import { KEY_SCOPES, type KeyScope } from '../../../contracts/access';
import type { Endpoint } from '../../../contracts/api/endpoint';
import type { Backend } from '../../platform/backend';
import type { Database } from '../../platform/database/connect';
import { HttpError } from '../../platform/errors/http-error';
import type { Subject } from '../../platform/identity/identity';
import type { Member } from '../companies/members';
import { keyMessages } from './messages';

export type KeyHolder = Subject & { key: { id: string; name: string }; keyScopes: KeyScope[] };

declare module '../companies/members' {
  interface Member {
    /** Set where the caller is an API key of this member. */
    keyScopes?: readonly KeyScope[];
  }
}

declare module '../../platform/feature' {
  interface Feature {
    /** The member that an API key acts for. Undefined for a token that is no key of this feature's. */
    keyReaders?: readonly ((database: Database, token: string) => Promise<KeyHolder | undefined>)[];
  }
}

export async function readKey({ features, database }: Backend, token: string): Promise<KeyHolder | undefined> {
  for (const read of features.all('keyReaders')) {
    const holder = await read(database, token);
    if (holder) return holder;
  }
  return undefined;
}

/** Undefined for an endpoint that no key may call. */
export function scopesFor({ keyScope }: Endpoint, access: Endpoint['access']): readonly KeyScope[] | undefined {
  if (access === 'modelR') return ['read'];
  if (access !== 'modelW') return undefined;
  return keyScope ? [keyScope] : KEY_SCOPES;
}

export function requireKeyScopes(
  { keyScopes }: Pick<Member, 'keyScopes'>,
  needed: readonly KeyScope[] | undefined,
): void {
  if (!keyScopes) return;
  if (!needed) throw new HttpError(403, keyMessages.modelsOnly());
  const scope = needed.find((each) => !keyScopes.includes(each));
  if (scope) throw new HttpError(403, keyMessages.missingScope({ scope }));
}
