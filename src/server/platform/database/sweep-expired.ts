import type { Backend } from '../backend';

const EXPIRING = [
  'pool_keys',
  'rate_limits',
  'pool_callers',
  'pool_challenges',
  'pool_failures',
  'pool_sessions',
  'pool_sign_ups',
] as const;

export async function sweepExpired({ database }: Pick<Backend, 'database'>): Promise<void> {
  for (const table of EXPIRING) await database.deleteFrom(table).where('expires_at', '<', Date.now()).execute();
}
