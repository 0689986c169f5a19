/** The file store did not do what it was asked, through no fault of the file. */
export class StoreOutage extends Error {}

export type Outage = 'away' | 'full';

const FULL = /^(ENOSPC|EDQUOT|SQLITE_FULL|53100)$/;
/** SQLite's trouble with locks and the disk. PostgreSQL's with connections, resources, restarts and deadlocks. */
const AWAY =
  /^(SQLITE_(BUSY|IOERR|CANTOPEN)|(08|53|57P)\w{2,3}|40001|40P01|55P03|25006|25P03|EIO|EROFS|EMFILE|ENFILE)$/;

const lostConnections = new WeakSet<object>();

/** A socket's error does not say whose socket it was, so the database's driver marks its own. */
export function markAsOutage(error: unknown): never {
  if (error instanceof Error) lostConnections.add(error);
  throw error;
}

/** Whether the database or the file store failed in a way that passes, so that the same work may succeed later. */
export function outageOf(error: unknown): Outage | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String((error as NodeJS.ErrnoException).code);
  if (FULL.test(code)) return 'full';
  return AWAY.test(code) || error instanceof StoreOutage || lostConnections.has(error) ? 'away' : undefined;
}
