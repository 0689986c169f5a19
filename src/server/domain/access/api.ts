import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LEVELS, ROLE_HEADER, scopesOf, type Scope } from '../../../contracts/access';
import type { Endpoint, EndpointResult, ParsedInput } from '../../../contracts/api/endpoint';
import { firstLanguageIn, type Language } from '../../../contracts/language';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { httpMessages } from '../../platform/errors/messages';
import { MAX_FORM_BYTES, MAX_JSON_BYTES } from '../../platform/http/json-bodies';
import { JsonText } from '../../platform/http/json-text';
import type { Subject } from '../../platform/identity/identity';
import { noteForLog } from '../../platform/monitoring/requests';
import { networkOf } from '../../platform/networks';
import { memberActor, type Author } from '../companies/actors';
import { findMembership, type Member } from '../companies/members';
import { readKey, requireKeyScopes, scopesFor } from './key-scopes';

/** A member, in person or through one of their API keys. */
export type Caller = Member & Author;

type CallerOf<A extends Endpoint['access']> = A extends 'public' ? undefined : A extends 'session' ? Subject : Caller;

export type Call<E extends Endpoint> = ParsedInput<E> & {
  caller: CallerOf<E['access']>;
  /** The caller's network address, for rate limits. */
  ip: string;
  /** The language of the caller's page. */
  language: Language;
  /** Checks the caller as an endpoint with this scope would. For a public endpoint whose input may name a company. */
  authorise(scope: Scope): Promise<Caller>;
  /** Makes a path on Plinth into an address that this caller can reach. */
  absolute(path: string): string;
};

/** Serves an endpoint. Its input is validated, and its caller's company and scope checked, before the handler runs. */
export type Api = <E extends Endpoint>(
  endpoint: E,
  handler: (call: Call<E>) => Promise<EndpointResult<E> | JsonText>,
) => void;

declare module '../../platform/feature' {
  interface Feature {
    /** Endpoints under `/api`. */
    endpoints?: readonly ((api: Api, backend: Backend) => void)[];
  }
}

/** The specification's three names for a company's id. */
const COMPANY_FIELDS = ['companyId', 'customerUuid', 'userUuid'];

async function authorise(
  backend: Backend,
  endpoint: Endpoint,
  request: FastifyRequest,
  access = endpoint.access,
): Promise<Subject | Caller | undefined> {
  if (access === 'public') return undefined;
  const { identity, database } = backend;
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  // A key acts for the member who made it, within both its scopes and that member's role.
  const key = token ? await readKey(backend, token) : undefined;
  const subject = key ?? (token && (await identity.verify(token)));
  if (!subject) throw new HttpError(401, httpMessages.signedOut());
  noteForLog(request, { userId: subject.sub });
  if (key) requireKeyScopes(key, scopesFor(endpoint, access));
  if (access === 'session') return subject;
  const member = await findMembership(database, subject.sub);
  if (!member) throw new HttpError(403, httpMessages.noCompany());
  noteForLog(request, { companyId: member.companyId });
  if (!scopesOf(LEVELS[member.role]).includes(access)) throw new HttpError(403, httpMessages.role());
  return { ...member, keyScopes: key?.keyScopes, actor: memberActor(member, key?.key) };
}

function checkCompany({ companyId }: Member, inputs: unknown[]): void {
  const named = inputs.flatMap((input) =>
    COMPANY_FIELDS.map((field) => (input as Record<string, unknown> | undefined)?.[field]),
  );
  if (named.some((id) => id !== undefined && id !== companyId)) throw new HttpError(403, httpMessages.otherCompany());
}

export function createApi(app: FastifyInstance, backend: Backend): Api {
  const callers = new WeakMap<FastifyRequest, Subject | Caller | undefined>();
  return (endpoint, handler) => {
    const inputs = { params: endpoint.params, querystring: endpoint.query, body: endpoint.body };
    app.route({
      method: endpoint.method,
      url: `/api${endpoint.path}`,
      bodyLimit: endpoint.maxBodyBytes ?? (endpoint.access === 'public' ? MAX_FORM_BYTES : MAX_JSON_BYTES),
      schema: {
        ...Object.fromEntries(Object.entries(inputs).filter(([, schema]) => schema)),
        response: { 200: endpoint.response },
      },
      // Before the body is read, so that a stranger learns nothing from validation.
      onRequest: async (request) => void callers.set(request, await authorise(backend, endpoint, request)),
      handler: async (request, reply) => {
        const { params, query, body, ip } = request;
        const admit = (caller: Subject | Caller | undefined): unknown => {
          if (caller && 'companyId' in caller) {
            checkCompany(caller, [params, query, body]);
            reply.header(ROLE_HEADER, caller.role);
          }
          return caller;
        };
        reply.header('cache-control', 'no-store');
        const result = await handler({
          params,
          query,
          body,
          ip: networkOf(ip),
          caller: admit(callers.get(request)),
          language: firstLanguageIn(request.headers['accept-language']),
          authorise: async (scope: Scope) => admit(await authorise(backend, endpoint, request, scope)),
          absolute: (path: string) => new URL(path, backend.address.forCaller(request)).href,
        } as unknown as Parameters<typeof handler>[0]);
        return result instanceof JsonText
          ? reply.type('application/json; charset=utf-8').send(result.stream())
          : result;
      },
    });
  };
}
