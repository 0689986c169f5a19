import { z } from 'zod';
import { providerSchema } from '../../../contracts/access';

const address = z
  .url({ protocol: /^https?$/, error: 'must be an https:// address' })
  .overwrite((url) => url.replace(/\/+$/, ''));
const perHour = z.coerce.number().int().min(1);

export const identitySettings = {
  PLINTH_SIGN_UP: z.enum(['open', 'invited']).default('open'),
  PLINTH_GUESSES_PER_HOUR: perHour.default(300),
  PLINTH_MAILS_PER_HOUR: perHour.default(500),
  PLINTH_REFUSED_PASSWORDS: z.string().optional(),
  PLINTH_WILDCARD_DOMAIN: z
    .string()
    .toLowerCase()
    .overwrite((domain) => domain.replace(/^\*\./, ''))
    .regex(/^[a-z0-9-]+(\.[a-z0-9-]+)*$/, 'must be a domain such as 3d.example.com')
    .optional(),

  PLINTH_GOOGLE_CLIENT_ID: z.string().optional(),
  PLINTH_GOOGLE_CLIENT_SECRET: z.string().optional(),
  PLINTH_GOOGLE_URL: address.optional(),
  PLINTH_FACEBOOK_CLIENT_ID: z.string().optional(),
  PLINTH_FACEBOOK_CLIENT_SECRET: z.string().optional(),
  PLINTH_FACEBOOK_URL: address.optional(),

  PLINTH_COGNITO_POOL_ID: z
    .string()
    .regex(/^[\w-]+_[0-9a-zA-Z]+$/, 'must be a pool id such as ap-southeast-2_AbC123')
    .optional(),
  PLINTH_COGNITO_CLIENT_ID: z.string().optional(),
  PLINTH_COGNITO_ENDPOINT: address.optional(),
  PLINTH_COGNITO_FLOW: z.enum(['USER_SRP_AUTH', 'USER_PASSWORD_AUTH']).default('USER_SRP_AUTH'),
  PLINTH_COGNITO_DOMAIN: address.optional(),
  PLINTH_COGNITO_PROVIDERS: z
    .string()
    .transform((list) => list.split(',').map((name) => name.trim()))
    .pipe(z.array(providerSchema))
    .optional(),
};

export type IdentitySettings = z.output<z.ZodObject<typeof identitySettings>>;

export interface CognitoPool {
  userPoolId: string;
  clientId: string;
  region: string;
  endpoint: string;
  /** Users can also come by Google or Facebook. */
  federated: boolean;
}

/** The operator's own Cognito pool, if they have named one. */
export function cognitoPoolOf(settings: IdentitySettings): CognitoPool | undefined {
  const { PLINTH_COGNITO_POOL_ID: userPoolId, PLINTH_COGNITO_CLIENT_ID: clientId } = settings;
  if (!userPoolId || !clientId) return undefined;
  const region = userPoolId.slice(0, userPoolId.lastIndexOf('_'));
  const endpoint = settings.PLINTH_COGNITO_ENDPOINT ?? `https://cognito-idp.${region}.amazonaws.com`;
  return { userPoolId, clientId, region, endpoint, federated: Boolean(settings.PLINTH_COGNITO_PROVIDERS) };
}

/** The other hosts that the workbench calls to sign in. */
export function identityOrigins(settings: IdentitySettings): string[] {
  const addresses = [cognitoPoolOf(settings)?.endpoint, settings.PLINTH_COGNITO_DOMAIN];
  return addresses.flatMap((url) => (url ? new URL(url).origin : []));
}
