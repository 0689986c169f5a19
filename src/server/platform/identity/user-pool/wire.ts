// Cognito's JSON protocol: one address, and the operation's name in a header.
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { firstLanguageIn, type Language } from '../../../../contracts/language';
import { toMessage, type Message } from '../../../../contracts/message';
import { InvalidInput, validate } from '../../../../core';
import { TooManyRequests } from '../../errors/http-error';
import { httpMessages } from '../../errors/messages';
import { outageOf } from '../../errors/outage';
import { allowAnyOrigin } from '../../http/cross-origin';
import { log } from '../../monitoring/log';
import { describeRequest, noteForLog } from '../../monitoring/requests';
import { claimedVisitor, networkOf } from '../../networks';
import { translate } from '../../translate';
import { poolMessages } from './messages';
import * as passwords from './passwords';
import { POOL_PATH, PoolError, type Operation, type Pool } from './pool';
import * as secondFactor from './second-factor';
import * as session from './session';
import * as signIn from './sign-in';
import * as signUp from './sign-up';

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

function describe(error: FastifyError): [type: string, detail: Message] {
  if (error instanceof PoolError) return [error.type, error.detail];
  if (error instanceof TooManyRequests) return ['LimitExceeded', error.detail];
  if (error instanceof InvalidInput || (error.statusCode ?? 500) < 500) return ['InvalidParameter', toMessage(error)];
  const outage = outageOf(error);
  return outage ? ['ServiceUnavailable', httpMessages[outage]()] : ['InternalError', poolMessages.internal()];
}

export function wireRoutes(scope: FastifyInstance, pool: Pool): void {
  allowAnyOrigin(scope, ENDPOINT);
  scope.addContentTypeParser(
    WIRE_TYPE,
    { parseAs: 'string', bodyLimit: 20_000 },
    scope.getDefaultJsonParser('error', 'error'),
  );
  scope.setErrorHandler((error: FastifyError, request, reply) => {
    const [type, errorDetail] = describe(error);
    noteForLog(request, { refused: error instanceof PoolError ? errorDetail.code.replace('pool.', '') : type });
    const status = STATUSES[type] ?? 400;
    if (status >= 500) log.error({ ...describeRequest(request), err: error }, 'A request failed');
    // The code is nested, because some AWS clients take a top-level `code`, before `__type`, as the error's name.
    const body = { __type: `${type}Exception`, message: translate(languageOf(request), errorDetail), errorDetail };
    return reply.code(status).type(WIRE_TYPE).send(JSON.stringify(body));
  });

  scope.post(ENDPOINT, async (request, reply) => {
    const name = String(request.headers['x-amz-target']).replace('AWSCognitoIdentityProviderService.', '');
    const operation = OPERATIONS.get(name);
    if (!operation) throw new PoolError('UnknownOperation', poolMessages.unknownOperation());
    noteForLog(request, { operation: name });
    const body = (request.body ?? {}) as Envelope;
    if (!body.AccessToken && body.ClientId !== pool.clientId)
      throw new PoolError('ResourceNotFound', poolMessages.unknownClient());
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
