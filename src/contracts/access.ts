import { z } from 'zod';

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

/** What an ID token says of its user. These are hints for display: the server authorises from its database. */
export interface Claims {
  sub: string;
  email: string;
  username: string;
  displayName: string;
  role: Levels[];
  companyId?: string;
  plan?: string;
  ecommercePlatform?: string;
}

export const MIN_NEW_PASSWORD_LENGTH = 8;
