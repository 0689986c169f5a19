// Cognito's hosted endpoints. The pool is an OAuth server to the workbench, and a client to Google and Facebook.
import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { CALLBACK, providerSchema, type CodeRequired, type Provider } from '../../../../contracts/access';
import { line } from '../../../../contracts/text';
import { validate } from '../../../../core';
import { HttpError } from '../../errors/http-error';
import { logFailure } from '../../monitoring/log';
import { noteForLog } from '../../monitoring/requests';
import { networkOf } from '../../networks';
import { randomToken } from '../../random-token';
import { paceStart } from './allowances';
import { needsCode } from './authenticator';
import { userFor } from './linked-users';
import { poolMessages } from './messages';
import { POOL_PATH, PoolError, type Pool } from './pool';
import { challengeOf, type ProviderClient } from './providers';
import { issueTicket, takeTicket } from './tickets';
import { refreshSession, startSession, type Tokens } from './tokens';
import { accountOf, stampOf } from './users';

export const OAUTH_PATH = `${POOL_PATH}/oauth2`;

const authorizeQuery = z.object({
  response_type: z.string().toLowerCase().pipe(z.literal('code')),
  client_id: z.string(),
  redirect_uri: z.string(),
  identity_provider: providerSchema.optional(),
  state: line(512).optional(),
  code_challenge: z.string().regex(/^[\w-]{43}$/),
  code_challenge_method: z.literal('S256'),
});
const answerQuery = z.object({ state: z.string().catch(''), code: z.string().optional().catch(undefined) });

/** Gives the tokens, the challenge that comes before them, or OAuth's name for what is wrong. */
async function grant(pool: Pool, form: Record<string, string | undefined>): Promise<Tokens | CodeRequired | string> {
  if (form.client_id !== pool.clientId) return 'invalid_client';
  if (form.grant_type === 'refresh_token') {
    return refreshSession(pool, form.refresh_token ?? '').catch((error: unknown) =>
      error instanceof PoolError ? 'invalid_grant' : Promise.reject(error),
    );
  }
  if (form.grant_type !== 'authorization_code') return 'unsupported_grant_type';
  if (!form.code || !form.code_verifier) return 'invalid_request';
  const ticket = await takeTicket(pool, 'code', form.code);
  if (!ticket || ticket.redirectUri !== form.redirect_uri || ticket.challenge !== challengeOf(form.code_verifier))
    return 'invalid_grant';
  const { user } = await accountOf(pool, ticket.sub);
  if (!user || stampOf(pool, user) !== ticket.stamp) return 'invalid_grant';
  if (!(await needsCode(pool, user.sub))) return startSession(pool, user);
  const session = await issueTicket(pool, 'appCode', { sub: user.sub, stamp: ticket.stamp });
  return { error: 'mfa_required', username: user.sub, session };
}

export function oauthRoutes(scope: FastifyInstance, pool: Pool, providers: Map<Provider, ProviderClient>): void {
  scope.addHook('onSend', async (_request, reply) => void reply.header('cache-control', 'no-store'));
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string', bodyLimit: 20_000 },
    (_request, body, done) => done(null, Object.fromEntries(new URLSearchParams(body.toString()))),
  );

  scope.get(`${OAUTH_PATH}/authorize`, async (request, reply) => {
    const query = validate(authorizeQuery, request.query, poolMessages.cannotSignIn());
    const { redirect_uri: redirectUri, identity_provider: provider, code_challenge: challenge, state } = query;
    const origin = pool.address.forCaller(request);
    if (query.client_id !== pool.clientId) throw new HttpError(400, poolMessages.unknownClient());
    if (redirectUri !== origin + CALLBACK)
      throw new HttpError(400, poolMessages.wrongRedirect({ uri: origin + CALLBACK }));
    if (!provider) return reply.redirect('/login');
    const client = providers.get(provider);
    if (!client) throw new HttpError(400, poolMessages.providerNotSetUp({ provider }));
    await paceStart(pool, { ip: networkOf(request.ip) });
    const visit = { returnUri: `${origin}${OAUTH_PATH}/idpresponse`, verifier: randomToken(), nonce: randomToken() };
    const ticket = await issueTicket(pool, 'provider', { ...visit, provider, redirectUri, challenge, state });
    return reply.redirect(client.loginPage(visit, ticket));
  });

  scope.get(`${OAUTH_PATH}/idpresponse`, async (request, reply) => {
    const answer = answerQuery.parse(request.query);
    const visit = await takeTicket(pool, 'provider', answer.state);
    if (!visit) return reply.redirect(`${CALLBACK}?error=expired`);
    const { provider, redirectUri, challenge, state } = visit;
    const back = (result: { code: string } | { error: string }): unknown =>
      reply.redirect(`${redirectUri}?${new URLSearchParams({ ...result, ...(state && { state }) })}`);
    if (!answer.code) return back({ error: 'access_denied' });

    const profile = await providers
      .get(provider)
      ?.identify(visit, answer.code)
      .catch(logFailure('Signing in with a provider failed', { provider, requestId: request.id }));
    const user = profile ? await userFor(pool, provider, profile) : 'server_error';
    noteForLog(request, { provider, ...(typeof user === 'string' ? { refused: user } : { userId: user.sub }) });
    if (typeof user === 'string') return back({ error: user });
    return back({
      code: await issueTicket(pool, 'code', { sub: user.sub, stamp: stampOf(pool, user), redirectUri, challenge }),
    });
  });

  scope.post<{ Body?: Record<string, string> }>(`${OAUTH_PATH}/token`, async ({ body = {} }, reply) => {
    const tokens = await grant(pool, body);
    if (typeof tokens === 'string') return reply.code(400).send({ error: tokens });
    if ('error' in tokens) return reply.code(400).send(tokens);
    return {
      id_token: tokens.IdToken,
      access_token: tokens.AccessToken,
      refresh_token: tokens.RefreshToken,
      expires_in: tokens.ExpiresIn,
      token_type: tokens.TokenType,
    };
  });
}
