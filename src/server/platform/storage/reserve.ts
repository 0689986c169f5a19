// Signing in and deleting need a write, which a full disk refuses. So a reserve file is freed for those requests.
import { randomBytes } from 'node:crypto';
import { appendFileSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import type { Database } from '../database/connect';
import { outageOf } from '../errors/outage';
import { OWNER_ONLY } from '../owner-only';
import type { Settings } from '../settings/settings';

const RESERVE_BYTES = 4_000_000;
const MIN_FREE_BYTES = 1_000_000;

/** Whether the data folder holds the database or the files, and has no room for them. */
export function isDiskFull({ DATABASE_URL, PLINTH_S3_BUCKET, PLINTH_DATA }: Settings): boolean {
  if (DATABASE_URL && PLINTH_S3_BUCKET) return false;
  const { bavail, bsize, blocks } = statfsSync(PLINTH_DATA);
  // Some network file systems report no size at all.
  return blocks > 0 && bavail * bsize < MIN_FREE_BYTES;
}

export class Reserve {
  private readonly path: string;
  private borrowers = 0;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    this.path = join(settings.PLINTH_DATA, 'plinth.reserve');
  }

  /** Frees the reserve if the disk is full. Returns a function that refills it before other writes take the room. */
  borrow(): () => Promise<void> {
    if (this.settings.DATABASE_URL) return async () => {};
    const freed = this.borrowers > 0 || isDiskFull(this.settings);
    if (!freed) return async () => this.fill();
    this.borrowers++;
    this.ifRoom(() => writeFileSync(this.path, '', { mode: OWNER_ONLY.file }));
    return async () => {
      // Truncating the journal frees the room that it took.
      await sql`pragma wal_checkpoint(truncate)`.execute(this.database).catch(() => {});
      this.borrowers--;
      this.fill();
    };
  }

  /** Fills the reserve as far as there is room. The bytes are random, since some file systems compress. */
  fill(): void {
    if (this.borrowers || this.settings.DATABASE_URL) return;
    const missing = RESERVE_BYTES - (statSync(this.path, { throwIfNoEntry: false })?.size ?? 0);
    if (missing > 0) this.ifRoom(() => appendFileSync(this.path, randomBytes(missing), { mode: OWNER_ONLY.file }));
  }

  private ifRoom(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (!outageOf(error)) throw error;
    }
  }
}
