// A megabyte of JSON can hold half a million faults, and naming them takes seconds. So a body with many values is
// validated in another process first, and is parsed here only if it passes.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { MAX_JSON_DEPTH, MAX_JSON_FIELDS, nestingOf } from '../../../contracts/json-nesting';
import { HttpError } from '../errors/http-error';
import { httpMessages } from '../errors/messages';
import { offload } from '../offload/offload';
import { LIGHT_VALUES } from '../offload/weight';
import type { Settings } from '../settings/settings';
import type { BodyFault } from './body-faults';
import { findBodyFaults } from './body-offload';

export const MAX_JSON_BYTES = 2_000_000;
/** For a route that anyone may call. None takes more than a short form. */
export const MAX_FORM_BYTES = 100_000;

/** Takes the place of a body that did not pass, so that it fails validation like any other. */
class FaultyBody {
  constructor(readonly faults: BodyFault[]) {}
}

const faultyBodySchema = z.instanceof(FaultyBody).superRefine(({ faults }, context) => {
  for (const fault of faults) context.addIssue({ code: 'custom', ...fault });
});

async function screen(settings: Settings, request: FastifyRequest, text: string): Promise<FaultyBody | undefined> {
  const { depth, values, fields } = nestingOf(text);
  if (depth > MAX_JSON_DEPTH) throw new HttpError(400, httpMessages.tooDeep({ levels: MAX_JSON_DEPTH }));
  if (fields > MAX_JSON_FIELDS) throw new HttpError(400, httpMessages.tooWide({ fields: MAX_JSON_FIELDS }));
  if (values <= LIGHT_VALUES) return undefined;
  const { method, routeOptions } = request;
  const faults = await offload({ settings }, findBodyFaults, { method, url: routeOptions.url, text });
  return faults.length ? new FaultyBody(faults) : undefined;
}

export function readJsonBodies(app: FastifyInstance, settings: Settings): void {
  app.setValidatorCompiler<z.ZodType>((route) => {
    const validate = validatorCompiler(route);
    const refuse = validatorCompiler({ ...route, schema: faultyBodySchema });
    return (input: unknown) => (input instanceof FaultyBody ? refuse(input) : validate(input));
  });

  const parseJson = app.getDefaultJsonParser('error', 'error');
  const options = { parseAs: 'string', bodyLimit: MAX_FORM_BYTES } as const;
  app.addContentTypeParser<string>('application/json', options, (request, text, done) => {
    // Many clients name JSON on every request, also on one without a body.
    if (!text) return done(null, undefined);
    screen(settings, request, text).then(
      (faulty) => (faulty ? done(null, faulty) : parseJson(request, text, done)),
      done,
    );
  });
}
