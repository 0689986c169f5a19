import type { Database } from '../database/connect';
import type { QueueRow } from './tables';

/** A runner renews its lease while it works. When the runner dies, the lease lapses and the work runs again. */
export const LEASE_MS = 10_000;

/**
 * Changes a row only while this attempt still holds it. Undefined if it does not. In a transaction, the row stays
 * locked.
 */
export function updateHeld(
  database: Database,
  { id, holder }: QueueRow,
  change: Partial<QueueRow>,
): Promise<Pick<QueueRow, 'asked_for'> | undefined> {
  return database
    .updateTable('jobs')
    .set(change)
    .where('id', '=', id)
    .where('holder', '=', holder)
    .where('state', '=', 'running')
    .returning('asked_for')
    .executeTakeFirst();
}

export const renew = (
  database: Database,
  row: QueueRow,
  change: Partial<QueueRow> = {},
): ReturnType<typeof updateHeld> => updateHeld(database, row, { ...change, leased_until: Date.now() + LEASE_MS });

interface Heartbeat {
  /** Renews the lease now, with a change. Changes are written in order. */
  beat(change: Partial<QueueRow>): void;
  stop(): void;
}

/** Keeps the lease. Calls `onLost` when the work was cancelled, or another runner has taken it. */
export function startHeartbeat(database: Database, row: QueueRow, onLost: () => void): Heartbeat {
  let beats: Promise<unknown> = Promise.resolve();
  const beat = (change: Partial<QueueRow>): void => {
    beats = beats
      .then(() => renew(database, row, change))
      .then(
        (held) => held ?? onLost(),
        () => {},
      );
  };
  const timer = setInterval(() => beat({}), LEASE_MS / 4);
  return { beat, stop: () => clearInterval(timer) };
}
