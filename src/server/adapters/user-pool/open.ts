import { createPrivateKey, createPublicKey, generateKeyPairSync, randomBytes } from 'node:crypto';
import type { FastifyError, FastifyInstance } from 'fastify';
import { calculateJwkThumbprint, exportJWK } from 'jose';
import { InvalidInput, validate } from '../../../core';
import { allowAnyOrigin } from '../../http/cross-origin';
import { keptSecret } from '../database/secrets';
import type { Identity } from '../identity';
import { PoolError, type Operation, type Pool, type PoolNeeds } from './pool';
import * as session from './session';
import * as signIn from './sign-in';
import * as signUp from './sign-up';
import { issuerPath, userOfToken } from './tokens';

const ENDPOINT = '/identity/';
const WIRE_TYPE = 'application/x-amz-json-1.1';
const OPERATIONS = new Map<string, Operation>(Object.entries({ ...signUp, ...signIn, ...session }));

async function loadPool(needs: PoolNeeds): Promise<Pool> {
  const random = (name: string, bytes: number): Promise<string> =>
    keptSecret(needs.database, name, () => randomBytes(bytes).toString('hex'));
  const pem = await keptSecret(needs.database, 'pool-signing-key', () =>
    generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  );
  const publicKey = createPublicKey(pem);
  const poolName = await random('pool-name', 6);
  return {
    ...needs,
    id: `local_${poolName}`,
    poolName,
    clientId: await random('pool-client', 13),
    pepper: await random('pool-pepper', 32),
    signingKey: createPrivateKey(pem),
    publicKey,
    keyId: await calculateJwkThumbprint(publicKey),
  };
}

function asPoolError(error: FastifyError): PoolError | undefined {
  if (error instanceof PoolError) return error;
  const callersFault = error instanceof InvalidInput || (error.statusCode ?? 500) < 500;
  return callersFault ? new PoolError('InvalidParameter', error.message) : undefined;
}

/** The embedded user pool. It speaks Cognito's protocol, so Cognito's own clients work against it unchanged. */
export async function openUserPool(app: FastifyInstance, needs: PoolNeeds): Promise<Identity> {
  const pool = await loadPool(needs);
  const jwks = { keys: [{ ...(await exportJWK(pool.publicKey)), kid: pool.keyId, alg: 'RS256', use: 'sig' }] };

  await app.register(async (scope) => {
    allowAnyOrigin(scope, ENDPOINT);
    scope.addContentTypeParser(
      WIRE_TYPE,
      { parseAs: 'string', bodyLimit: 20_000 },
      scope.getDefaultJsonParser('error', 'error'),
    );
    scope.setErrorHandler((error: FastifyError, _request, reply) => {
      const known = asPoolError(error);
      if (!known) console.error(error);
      const { type, message } =
        known ?? new PoolError('InternalError', 'Something went wrong. The server’s log says what.');
      return reply
        .code(known ? 400 : 500)
        .type(WIRE_TYPE)
        .send(JSON.stringify({ __type: `${type}Exception`, message }));
    });
    scope.get(`${issuerPath(pool)}/.well-known/jwks.json`, async () => jwks);
    scope.post(ENDPOINT, async (request, reply) => {
      const name = String(request.headers['x-amz-target']).replace('AWSCognitoIdentityProviderService.', '');
      const operation = OPERATIONS.get(name);
      if (!operation) throw new PoolError('UnknownOperation', `This user pool has no operation ${name}.`);
      const body = (request.body ?? {}) as { ClientId?: unknown; AccessToken?: unknown };
      if (!body.AccessToken && body.ClientId !== pool.clientId)
        throw new PoolError('ResourceNotFound', 'The user pool client does not exist.');
      const result = await operation.run(pool, validate(operation.input, body, name));
      return reply.type(WIRE_TYPE).header('cache-control', 'no-store').send(JSON.stringify(result));
    });
  });

  return {
    userPoolId: pool.id,
    clientId: pool.clientId,
    endpoint: ENDPOINT,
    verify: (token) => userOfToken(pool, token, 'id'),
  };
}
