// Cognito's JSON protocol: one address, and the operation's name in a header.
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { firstLanguageIn, type Language } from '../../../contracts/language';
import { InvalidInput, validate } from '../../../core';
import { allowAnyOrigin } from '../../http/cross-origin';
import { TooManyRequests } from '../../http/errors';
import { claimedVisitor, networkOf } from '../../http/networks';
import { log } from '../../monitoring/log';
import { describeRequest, noteForLog } from '../../monitoring/requests';
import { outageOf } from '../outage';
import * as passwords from './passwords';
import { inLanguage, POOL_PATH, PoolError, type Operation, type Pool } from './pool';
import * as secondFactor from './second-factor';
import * as session from './session';
import * as signIn from './sign-in';
import * as signUp from './sign-up';
import { httpMessages } from '../../http/messages';
import { translate } from '../translate';

export const ENDPOINT = `${POOL_PATH}/`;
const WIRE_TYPE = 'application/x-amz-json-1.1';
const STATUSES: Record<string, number> = { InternalError: 500, ServiceUnavailable: 503 };
const OPERATIONS = new Map<string, Operation>(
  Object.entries({ ...signUp, ...signIn, ...passwords, ...secondFactor, ...session }),
);

interface Envelope {
  ClientId?: unknown;
  AccessToken?: unknown;
  ClientMetadata?: { language?: unknown; device?: unknown };
}

/** Cognito's client sets no header for us, so the workbench names its language in the metadata. */
function languageOf({ body, headers }: FastifyRequest): Language {
  const named = (body as Envelope | undefined)?.ClientMetadata?.language;
  return firstLanguageIn(typeof named === 'string' ? named : headers['accept-language']);
}

function describe(error: FastifyError, language: Language): [type: string, message: string] {
  if (error instanceof PoolError) return [error.type, inLanguage(language)(error.reason)];
  if (error instanceof TooManyRequests) return ['LimitExceeded', translate(language, error.detail)];
  if (error instanceof InvalidInput || (error.statusCode ?? 500) < 500) return ['InvalidParameter', error.message];
  const outage = outageOf(error);
  if (outage) return ['ServiceUnavailable', translate(language, httpMessages[outage]())];
  return ['InternalError', inLanguage(language)('internal')];
}

export function wireRoutes(scope: FastifyInstance, pool: Pool): void {
  allowAnyOrigin(scope, ENDPOINT);
  scope.addContentTypeParser(
    WIRE_TYPE,
    { parseAs: 'string', bodyLimit: 20_000 },
    scope.getDefaultJsonParser('error', 'error'),
  );
  scope.setErrorHandler((error: FastifyError, request, reply) => {
    const [type, message] = describe(error, languageOf(request));
    noteForLog(request, { refused: error instanceof PoolError ? error.reason : type });
    const status = STATUSES[type] ?? 400;
    if (status >= 500) log.error({ ...describeRequest(request), err: error }, 'A request failed');
    return reply
      .code(status)
      .type(WIRE_TYPE)
      .send(JSON.stringify({ __type: `${type}Exception`, message }));
  });

  scope.post(ENDPOINT, async (request, reply) => {
    const name = String(request.headers['x-amz-target']).replace('AWSCognitoIdentityProviderService.', '');
    const operation = OPERATIONS.get(name);
    if (!operation) throw new PoolError('UnknownOperation', 'unknownOperation');
    noteForLog(request, { operation: name });
    const body = (request.body ?? {}) as Envelope;
    if (!body.AccessToken && body.ClientId !== pool.clientId) throw new PoolError('ResourceNotFound', 'unknownClient');
    const caller = {
      ip: networkOf(request.ip),
      visitor: claimedVisitor(request),
      device: body.ClientMetadata?.device,
      language: languageOf(request),
      actsOn: (userId: string) => noteForLog(request, { userId }),
    };
    const result = await operation.run(pool, validate(operation.input, body, name), caller);
    return reply.type(WIRE_TYPE).header('cache-control', 'no-store').send(JSON.stringify(result));
  });
}
