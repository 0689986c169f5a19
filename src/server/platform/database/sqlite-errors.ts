import { rmSync, writeFileSync } from 'node:fs';
import { outageOf } from '../errors/outage';

const PROBE_BYTES = 65_536;

/** By SQLite's result code, extended or primary. */
const CODES: Record<number, string> = {
  5: 'SQLITE_BUSY',
  10: 'SQLITE_IOERR',
  13: 'SQLITE_FULL',
  14: 'SQLITE_CANTOPEN',
  15: 'SQLITE_BUSY',
  2067: 'SQLITE_CONSTRAINT_UNIQUE',
};

/** Node does not pass on the system's error, so a write of our own finds it. Free space alone would miss a quota. */
function isFullAt(path: string): boolean {
  const probe = `${path}-probe`;
  try {
    try {
      writeFileSync(probe, Buffer.alloc(PROBE_BYTES), { flush: true });
    } finally {
      rmSync(probe, { force: true });
    }
    return false;
  } catch (error) {
    return outageOf(error) === 'full';
  }
}

/**
 * Gives a failure of the database at `path` the code by which callers know it.
 * SQLite calls some failures of a full disk I/O errors.
 */
export function withCode(error: unknown, path: string): NodeJS.ErrnoException {
  const failure = error as NodeJS.ErrnoException & { errcode?: number };
  const { errcode = 0 } = failure;
  const code = CODES[errcode] ?? CODES[errcode & 0xff];
  if (code) failure.code = code === 'SQLITE_IOERR' && isFullAt(path) ? 'SQLITE_FULL' : code;
  return failure;
}
