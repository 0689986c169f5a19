// To Cognito, a person's password and their Google account are two users. To Plinth, they are one member.
import { LRUCache } from 'lru-cache';
import type { Database } from '../../database/connect';
import { HttpError } from '../../errors/http-error';
import { httpMessages } from '../../errors/messages';
import { log } from '../../monitoring/log';
import type { Accounts, Subject } from '../identity';
import { attributeOf, type Directory } from './directory';
import { cognitoMessages } from './messages';

export interface PoolClaims extends Pick<Subject, 'sub' | 'email' | 'name'> {
  email_verified: boolean;
}

/** What the pool says of a member who is listed under an address. */
type Standing = 'owner' | 'twoStep' | 'disabled' | 'notOwner';

const MAX_REMEMBERED = 2000;
const REMEMBER_MS = 3_600_000;
const NO_PERMISSION = /^(AccessDenied|NotAuthorized|UnrecognizedClient|CredentialsProvider)/;

/** Gives a function that says whom the holder of a valid ID token acts as. */
export function subjectFinder(
  directory: Directory,
  database: Database,
  accounts: Accounts,
): (claims: PoolClaims, token: string) => Promise<Subject> {
  async function standingOf(sub: string, email: string): Promise<Standing> {
    try {
      const user = (await directory.ownersOf(email)).find((owner) => attributeOf(owner, 'sub') === sub);
      if (!user) return 'notOwner';
      if (!user.Enabled) return 'disabled';
      return (await directory.hasSecondFactor(user)) ? 'twoStep' : 'owner';
    } catch (error) {
      log.error({ err: error }, 'Cognito was not asked about a member. Plinth needs ListUsers and AdminGetUser');
      throw NO_PERMISSION.test((error as Error).name)
        ? new HttpError(401, cognitoMessages.signInAsBefore())
        : new HttpError(503, httpMessages.poolUnreachable());
    }
  }

  // The pool is asked once for each ID token, so a change there counts from the next one.
  const standings = new LRUCache<string, Standing, { sub: string; email: string }>({
    max: MAX_REMEMBERED,
    ttl: REMEMBER_MS,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => standingOf(context.sub, context.email),
  });

  async function wasInvited({ sub, email }: PoolClaims): Promise<boolean> {
    const invitee = database.selectFrom('cognito_invitees').select('email').where('sub', '=', sub);
    return (await invitee.executeTakeFirst())?.email === email;
  }

  return async (claims, token) => {
    const { email, name, email_verified: verified } = claims;
    const own = { sub: claims.sub, email, name, unverified: !verified && !(await wasInvited(claims)) };
    if (await accounts.isMember(database, own.sub)) return own;

    const listed = await accounts.membersAt(database, email);
    if (listed.length && !verified) {
      log.warn({ userId: own.sub }, "A member's address came unverified. For Google, map email_verified in the pool");
      throw new HttpError(401, cognitoMessages.signInAsBefore());
    }
    for (const sub of listed) {
      const standing = await standings.fetch(`${sub} ${token}`, { context: { sub, email } });
      if (standing === 'owner') return { ...own, sub };
      // Cognito asks for no code after a provider.
      if (standing === 'twoStep') throw new HttpError(401, cognitoMessages.twoStepNeedsPassword());
      if (standing === 'disabled') throw new HttpError(401, cognitoMessages.signInAsBefore());
    }
    return own;
  };
}
