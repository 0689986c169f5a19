import { z } from 'zod';
import { line } from './text';

export const roleSchema = z.enum(['ADMIN', 'MEMBER', 'READ ONLY']);
export type Role = z.infer<typeof roleSchema>;

type Area = 'model' | 'company' | 'designService' | 'space';
export type Levels = Record<Area, 'R' | 'W:R'>;
export type Scope = `${Area}${'R' | 'W'}`;

export const LEVELS: Record<Role, Levels> = {
  ADMIN: { model: 'W:R', company: 'W:R', designService: 'W:R', space: 'W:R' },
  MEMBER: { model: 'W:R', company: 'R', designService: 'W:R', space: 'W:R' },
  'READ ONLY': { model: 'R', company: 'R', designService: 'R', space: 'R' },
};

export function scopesOf(levels: Levels | undefined): Scope[] {
  return Object.entries(levels ?? {}).flatMap(([area, level]) =>
    level.split(':').map((right) => `${area}${right}` as Scope),
  );
}

export function roleOf(levels: Levels | undefined): Role | undefined {
  return roleSchema.options.find(
    (role) => LEVELS[role].model === levels?.model && LEVELS[role].company === levels.company,
  );
}

/** All are about models. No key reaches the team, billing or other keys. */
export const KEY_SCOPES = ['read', 'write', 'publish', 'delete'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

/** A reply to a member names their role in this header, so that an open page learns of a change. */
export const ROLE_HEADER = 'plinth-role';

const level = z.enum(['R', 'W:R']);

/** What an ID token says of its user. These are hints for display: the server authorises from its database. */
export const claimsSchema = z.object({
  sub: z.string(),
  email: z.string(),
  username: z.string(),
  displayName: z.string(),
  /** Always empty, since a provider's picture would be fetched from another host. Avatars show initials. */
  photoURL: z.string().optional(),
  role: z.array(z.object({ model: level, company: level, designService: level, space: level })),
  companyId: z.string().optional(),
  plan: z.string().optional(),
  stripeCustomerId: z.string().optional(),
  ecommercePlatform: z.string().optional(),
  /** The name of the company that the user was removed from, while they have no other. */
  removedFrom: z.string().optional(),
});
export type Claims = z.infer<typeof claimsSchema>;

export const MIN_NEW_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;
export const passwordSchema = z.string().max(MAX_PASSWORD_LENGTH);

export const providerSchema = z.enum(['Google', 'Facebook']);
export type Provider = z.infer<typeof providerSchema>;

/** The page that a sign-in through a provider returns to. */
export const CALLBACK = '/callback';

/** Why the embedded pool turned away someone whom a provider had signed in. */
export type ProviderRefusal = 'no_email' | 'not_invited' | 'use_password';

/** The token endpoint's answer for a user with two-step sign-in: a `SOFTWARE_TOKEN_MFA` challenge, and no tokens. */
export interface CodeRequired {
  error: 'mfa_required';
  username: string;
  session: string;
}

/** Takes a code as people paste or type it: with spaces, or in Arabic digits. */
export const codeSchema = line(64).overwrite((code) =>
  code.replace(/[\s\p{Cf}]/gu, '').replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16)),
);
