import { createRemoteJWKSet, decodeJwt, errors, jwtVerify, type JWTPayload } from 'jose';
import { z } from 'zod';
import { line } from '../../../../contracts/text';
import type { Database } from '../../database/connect';
import { HttpError } from '../../errors/http-error';
import { httpMessages } from '../../errors/messages';
import { log } from '../../monitoring/log';
import type { Accounts, Identity } from '../identity';
import type { CognitoPool, IdentitySettings } from '../settings';
import { cognitoAdmin } from './admin';
import { Directory } from './directory';
import { subjectFinder } from './subjects';

const idClaims = z.object({
  token_use: z.literal('id'),
  sub: z.string(),
  email: line(320).toLowerCase(),
  /** A provider's mapped attribute comes as text. */
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
  name: line(256).catch(''),
});

function issuerOf(token: string): string | undefined {
  try {
    return decodeJwt(token).iss;
  } catch {
    return undefined;
  }
}

/** A failure to fetch the keys does not make the token invalid, so it must not sign the user out. */
const keysAreMissing = (error: unknown): boolean =>
  !(error instanceof errors.JOSEError) ||
  ['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'].includes(error.code);

/** The operator's own Amazon Cognito pool. Browsers talk to it directly. */
export function openCognito(
  pool: CognitoPool,
  settings: IdentitySettings,
  database: Database,
  accounts: Accounts,
): Identity {
  const { userPoolId, clientId, endpoint } = pool;
  // A pool issues from its endpoint, or from a host of its own if it is of the newer kind.
  const hosts = [endpoint, endpoint.replace('//cognito-idp.', '//issuer-cognito-idp.')];
  const issuers = hosts.map((host) => `${host}/${userPoolId}`);
  const keys = new Map(
    issuers.map((issuer) => [issuer, createRemoteJWKSet(new URL(`${issuer}/.well-known/jwks.json`))]),
  );
  const directory = new Directory(pool);
  const subjectOf = subjectFinder(directory, database, accounts);

  async function payloadOf(token: string): Promise<JWTPayload | undefined> {
    const keySet = keys.get(issuerOf(token) ?? '');
    try {
      const rules = { algorithms: ['RS256'], audience: clientId, requiredClaims: ['exp'] };
      return keySet && (await jwtVerify(token, keySet, rules)).payload;
    } catch (error) {
      if (!keysAreMissing(error)) return undefined;
      log.error({ err: error, userPoolId }, 'The keys of the Cognito pool could not be fetched');
      throw new HttpError(503, httpMessages.poolUnreachable());
    }
  }

  return {
    client: { userPoolId, clientId, endpoint: `${endpoint}/` },
    signIn: {
      embedded: false,
      flow: settings.PLINTH_COGNITO_FLOW,
      oauthUrl: `${settings.PLINTH_COGNITO_DOMAIN ?? endpoint}/oauth2`,
      providers: settings.PLINTH_COGNITO_PROVIDERS ?? [],
    },
    admin: cognitoAdmin(directory, database),
    signOutAddress: (email) => directory.signOutAddress(email),
    async verify(token) {
      const claims = idClaims.safeParse(await payloadOf(token)).data;
      return claims && subjectOf(claims, token);
    },
  };
}
