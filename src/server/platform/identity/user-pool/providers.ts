// Google and Facebook, both by OpenID Connect's authorization-code flow with PKCE.
import { createHash } from 'node:crypto';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { z } from 'zod';
import { providerSchema, type Provider } from '../../../../contracts/access';
import { isEmail } from '../../../../contracts/email';
import { line } from '../../../../contracts/text';
import type { IdentitySettings } from '../settings';

const TIMEOUT_MS = 10_000;

const SERVICES = {
  Google: {
    setting: 'PLINTH_GOOGLE',
    authorize: 'https://accounts.google.com/o/oauth2/v2/auth',
    token: 'https://oauth2.googleapis.com/token',
    tokenMethod: 'POST',
    keys: 'https://www.googleapis.com/oauth2/v3/certs',
    issuers: ['https://accounts.google.com', 'accounts.google.com'],
    scope: 'openid email profile',
  },
  Facebook: {
    setting: 'PLINTH_FACEBOOK',
    authorize: 'https://www.facebook.com/dialog/oauth',
    token: 'https://graph.facebook.com/oauth/access_token',
    tokenMethod: 'GET',
    keys: 'https://www.facebook.com/.well-known/oauth/openid/jwks/',
    issuers: ['https://www.facebook.com'],
    scope: 'openid email public_profile',
  },
} as const;

const profileSchema = z.object({
  sub: line(255).min(1),
  /** Not normalised as a typed one is: the provider vouches for exactly this address. */
  email: z.string().refine(isEmail).toLowerCase().optional().catch(undefined),
  /** Facebook never sends it. */
  email_verified: z.boolean().optional().catch(false),
  name: line(256).catch(''),
});
export type Profile = z.infer<typeof profileSchema>;

/** What ties a provider's answer to the visit that asked for it. */
export interface Visit {
  returnUri: string;
  verifier: string;
  nonce: string;
}

export interface ProviderClient {
  loginPage(visit: Visit, state: string): string;
  identify(visit: Visit, code: string): Promise<Profile>;
}

export const challengeOf = (verifier: string): string => createHash('sha256').update(verifier).digest('base64url');

function clientOf(provider: Provider, settings: IdentitySettings): ProviderClient | undefined {
  const { setting, tokenMethod: method, issuers, scope, ...addresses } = SERVICES[provider];
  const client_id = settings[`${setting}_CLIENT_ID`];
  const client_secret = settings[`${setting}_CLIENT_SECRET`];
  if (!client_id || !client_secret) return undefined;
  const at = (name: keyof typeof addresses): string => {
    const { origin, pathname } = new URL(addresses[name]);
    return (settings[`${setting}_URL`] ?? origin) + pathname;
  };
  const keys = createRemoteJWKSet(new URL(at('keys')));

  return {
    loginPage({ returnUri: redirect_uri, verifier, nonce }, state) {
      const pkce = { code_challenge: challengeOf(verifier), code_challenge_method: 'S256' };
      return `${at('authorize')}?${new URLSearchParams({ response_type: 'code', client_id, redirect_uri, scope, state, nonce, ...pkce })}`;
    },

    async identify({ returnUri: redirect_uri, verifier: code_verifier, nonce }, code) {
      const form = new URLSearchParams({
        grant_type: 'authorization_code',
        client_id,
        client_secret,
        redirect_uri,
        code,
        code_verifier,
      });
      const [url, body] = method === 'GET' ? [`${at('token')}?${form}`] : [at('token'), form];
      const response = await fetch(url, { method, body, signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!response.ok) throw new Error(`it answered ${response.status}: ${(await response.text()).slice(0, 300)}`);
      const { id_token } = z.object({ id_token: z.string() }).parse(await response.json());
      const { payload } = await jwtVerify(id_token, keys, {
        algorithms: ['RS256'],
        issuer: [...issuers],
        audience: client_id,
        requiredClaims: ['exp'],
      });
      if (payload.nonce !== nonce) throw new Error('its token is for another visit');
      return profileSchema.parse(payload);
    },
  };
}

/** The providers that the operator has set up. */
export function providersOf(settings: IdentitySettings): Map<Provider, ProviderClient> {
  return new Map(
    providerSchema.options.flatMap((provider) => {
      const client = clientOf(provider, settings);
      return client ? [[provider, client] as const] : [];
    }),
  );
}
