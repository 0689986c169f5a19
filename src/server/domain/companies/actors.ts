import type { Actor } from '../../../contracts/actor';
import type { Subject } from '../../platform/identity/identity';
import { contentHash } from '../../platform/storage-keys';

/** Who makes a change. `sub` is the member in whose name it is recorded, such as the one who made the link or began the syncs. */
export interface Author {
  sub: string;
  actor: Actor;
}

export const PLINTH: Actor = { type: 'plinth' };

export function memberActor({ sub, name, email }: Subject, key?: { id: string; name: string }): Actor {
  const member = { id: sub, name: name || email };
  return key ? { type: 'key', key, member } : { type: 'member', member };
}

/** The token is a secret, and an actor is shown and sent on. */
export function linkActor(token: string, name = ''): Actor {
  return { type: 'link', link: { id: contentHash(token), name } };
}

/** For stored work. An earlier release noted only the member's id. */
export function authorOf(sub: string, actor?: Actor): Author {
  return { sub, actor: actor ?? { type: 'member', member: { id: sub, name: '' } } };
}
