import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { describeIssues, issueMessage, MAX_ISSUES, type Issue } from '../../../contracts/issues';
import { firstLanguageIn } from '../../../contracts/language';
import type { Message } from '../../../contracts/message';
import { InvalidInput } from '../../../core';
import { HttpError, TooManyRequests } from '../errors/http-error';
import { httpMessages } from '../errors/messages';
import { outageOf } from '../errors/outage';
import { log } from '../monitoring/log';
import { describeRequest } from '../monitoring/requests';
import { translate } from '../translate';

const OUTAGE_RETRY_SECONDS = 5;

interface Failure {
  status: number;
  detail: Message;
  fields?: [name: string, detail: Message][];
}

/** Undefined for a fault of the server, whose cause is for its log alone. */
function explain(error: FastifyError): Failure | undefined {
  if (hasZodFastifySchemaValidationErrors(error)) {
    const whole = error.validationContext;
    const issues = error.validation.map(
      ({ instancePath, keyword, message, params }) =>
        ({ ...params, code: keyword, message, path: instancePath.slice(1).split('/') }) as Issue,
    );
    return {
      status: 400,
      detail: describeIssues(issues, whole),
      fields: issues.slice(0, MAX_ISSUES).map((issue) => [issue.path.join('.') || whole!, issueMessage(issue)]),
    };
  }
  if (error instanceof HttpError) {
    const { statusCode, detail, field } = error;
    return { status: statusCode, detail, fields: field ? [[field, detail]] : undefined };
  }
  if (error instanceof InvalidInput) return { status: 400, detail: error.detail };
  // Fastify's own refusals, such as that of a body which is not JSON.
  const { statusCode = 500, message } = error;
  return statusCode < 500 ? { status: statusCode, detail: httpMessages.badRequest({ cause: message }) } : undefined;
}

/** Every failure is `{ code, values, message }`, with `fields` where it can name the inputs at fault. */
export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const language = firstLanguageIn(request.headers['accept-language']);
  const inLanguage = (detail: Message): Message => ({ ...detail, message: translate(language, detail) });
  reply.type('application/json').header('cache-control', 'no-store');
  if (error instanceof TooManyRequests) reply.header('retry-after', error.retrySeconds);
  const failure = explain(error);
  if (failure) {
    const fields = failure.fields?.map(([name, detail]) => [name, translate(language, detail)]);
    return reply
      .code(failure.status)
      .send({ ...inLanguage(failure.detail), fields: fields && Object.fromEntries(fields) });
  }
  // A caller who hung up mid-request is no fault of the server.
  if (!request.raw.socket.destroyed) log.error({ ...describeRequest(request), err: error }, 'A request failed');
  const outage = outageOf(error);
  if (outage) reply.header('retry-after', OUTAGE_RETRY_SECONDS);
  return reply
    .code(outage ? 503 : 500)
    .send({ ...inLanguage(httpMessages[outage ?? 'internal']()), requestId: request.id });
}
