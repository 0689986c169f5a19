import { randomBytes, randomUUID } from 'node:crypto';
import { jwtVerify, SignJWT, type JWTPayload } from 'jose';
import { z } from 'zod';
import { TOKEN_SECONDS, validKeys } from './keys';
import { poolMessages } from './messages';
import { keyedHash, POOL_PATH, PoolError, type Pool, type PoolUser } from './pool';

const SESSION_MS = 30 * 24 * 3_600_000;
const IDLE_MS = 14 * 24 * 3_600_000;

export interface Tokens {
  IdToken: string;
  AccessToken: string;
  RefreshToken?: string;
  ExpiresIn: number;
  TokenType: 'Bearer';
}

export type SessionUser = PoolUser & { sessionId: string; signedInAt: number };

export const issuerPath = (pool: Pool): string => `${POOL_PATH}/${pool.id}`;

async function issue(pool: Pool, user: PoolUser, session: { id: string; created_at: number }): Promise<Tokens> {
  const [key] = await validKeys(pool);
  const sign = (claims: JWTPayload): Promise<string> =>
    new SignJWT({ ...claims, origin_jti: session.id, auth_time: Math.floor(session.created_at / 1000) })
      .setProtectedHeader({ alg: 'RS256', kid: key!.id })
      .setIssuer(pool.address.public + issuerPath(pool))
      .setSubject(user.sub)
      .setJti(randomUUID())
      .setIssuedAt()
      .setExpirationTime(`${TOKEN_SECONDS}s`)
      .sign(key!.privateKey);
  return {
    IdToken: await sign({
      ...(await pool.accounts.claimsOf(pool.database, user)),
      token_use: 'id',
      aud: pool.clientId,
      'cognito:username': user.sub,
      email_verified: user.email_verified === 1,
      name: user.name,
    }),
    AccessToken: await sign({
      token_use: 'access',
      client_id: pool.clientId,
      username: user.sub,
      scope: 'aws.cognito.signin.user.admin',
    }),
    ExpiresIn: TOKEN_SECONDS,
    TokenType: 'Bearer',
  };
}

export async function startSession(pool: Pool, user: PoolUser): Promise<Tokens> {
  const RefreshToken = randomBytes(48).toString('base64url');
  const now = Date.now();
  const session = {
    id: randomUUID(),
    sub: user.sub,
    token_hash: keyedHash(pool, RefreshToken),
    created_at: now,
    expires_at: now + IDLE_MS,
  };
  await pool.database.insertInto('pool_sessions').values(session).execute();
  return { ...(await issue(pool, user, session)), RefreshToken };
}

function liveSession({ database }: Pool, column: 'id' | 'token_hash', value: string) {
  return database
    .selectFrom('pool_sessions')
    .innerJoin('pool_users', 'pool_users.sub', 'pool_sessions.sub')
    .selectAll('pool_users')
    .select(['pool_sessions.id as sessionId', 'pool_sessions.created_at as signedInAt'])
    .where(`pool_sessions.${column}`, '=', value)
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
}

export async function refreshSession(pool: Pool, refreshToken: string): Promise<Tokens> {
  const found = await liveSession(pool, 'token_hash', keyedHash(pool, refreshToken));
  if (!found) throw new PoolError('NotAuthorized', poolMessages.revokedRefresh());
  const expires_at = Math.min(found.signedInAt + SESSION_MS, Date.now() + IDLE_MS);
  await pool.database.updateTable('pool_sessions').set({ expires_at }).where('id', '=', found.sessionId).execute();
  return issue(pool, found, { id: found.sessionId, created_at: found.signedInAt });
}

async function verifiedClaims(pool: Pool, token: string): Promise<JWTPayload | undefined> {
  // Read first, so that a database outage is not taken for an invalid token and does not sign the user out.
  const keys = await validKeys(pool);
  const keyOf = ({ kid }: { kid?: string }) =>
    keys.find(({ id }) => id === kid)?.publicKey ?? Promise.reject(new Error('The key is unknown'));
  const rules = { algorithms: ['RS256'], requiredClaims: ['exp'] };
  return (await jwtVerify(token, keyOf, rules).catch(() => undefined))?.payload;
}

/** Unlike Cognito's, a token of this pool stops working as soon as its session is revoked. */
export async function userOfToken(pool: Pool, token: string, use: 'id' | 'access'): Promise<SessionUser | undefined> {
  const claims = await verifiedClaims(pool, token);
  // The issuer's host may differ: changing the public address signs nobody out.
  if (!claims?.iss?.endsWith(issuerPath(pool)) || claims.token_use !== use) return undefined;
  if ((use === 'id' ? claims.aud : claims.client_id) !== pool.clientId) return undefined;
  return liveSession(pool, 'id', String(claims.origin_jti));
}

export const withAccessToken = z.object({ AccessToken: z.string() });

export async function holderOf(pool: Pool, accessToken: string): Promise<SessionUser> {
  const user = await userOfToken(pool, accessToken, 'access');
  if (!user) throw new PoolError('NotAuthorized', poolMessages.revokedAccess());
  return user;
}
