/** The file store failed, for a reason that is not the file's fault. */
export class StoreOutage extends Error {}

export type Outage = 'away' | 'full';

const FULL = /^(ENOSPC|EDQUOT|SQLITE_FULL|53100)$/;
/** Transient errors: SQLite's locks and disk, and PostgreSQL's connections, resources, restarts and deadlocks. */
const TRANSIENT =
  /^(SQLITE_(BUSY|IOERR|CANTOPEN)|(08|53|57P)\w{2,3}|40001|40P01|55P03|25006|25P03|EIO|EROFS|EMFILE|ENFILE)$/;

const lostConnections = new WeakSet<object>();

/** A socket's error does not say whose socket it was, so the database's driver marks its own. */
export function markAsOutage(error: unknown): never {
  if (error instanceof Error) lostConnections.add(error);
  throw error;
}

/** Whether the database or the file store failed temporarily, so that a retry may succeed. */
export function outageOf(error: unknown): Outage | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String((error as NodeJS.ErrnoException).code);
  if (FULL.test(code)) return 'full';
  return TRANSIENT.test(code) || error instanceof StoreOutage || lostConnections.has(error) ? 'away' : undefined;
}
