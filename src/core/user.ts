import type { Role } from '../contracts/access';
import type { Condition } from './command';
import { token } from './container';

export interface User {
  id: string;
  name: string;
  email: string;
  /** Absent while they belong to no company. */
  role?: Role;
  companyId?: string;
}

/** Whoever runs the command: the signed-in user, or in a batch the member who started it. Observable. */
export const USER = token<{ readonly current: User | undefined }>('user');

export const isAdmin: Condition = (get) => get(USER).current?.role === 'ADMIN' || 'reason.role';
