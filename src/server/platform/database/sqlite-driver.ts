import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';

const MAX_PAUSE_MS = 20;
const NO_SPACE = [constants.errno.ENOSPC, constants.errno.EDQUOT];

const PRAGMAS = [
  'journal_mode = WAL',
  'synchronous = FULL',
  'foreign_keys = ON',
  // Deleted rows are overwritten, and do not stay in the file's free space.
  'secure_delete = ON',
];

/** By SQLite's result code, extended or primary. */
const CODES: Record<number, string> = {
  5: 'SQLITE_BUSY',
  10: 'SQLITE_IOERR',
  13: 'SQLITE_FULL',
  14: 'SQLITE_CANTOPEN',
  15: 'SQLITE_BUSY',
  2067: 'SQLITE_CONSTRAINT_UNIQUE',
};

/** Gives an error the code by which callers know it. SQLite calls some failures of a full disk I/O errors. */
export function withCode(error: unknown): NodeJS.ErrnoException {
  const failure = error as NodeJS.ErrnoException & {
    errcode?: number;
    sqliteExtendedCode?: number;
    systemErrno?: number;
  };
  const { errcode = 0, sqliteExtendedCode = errcode } = failure;
  const code = CODES[sqliteExtendedCode] ?? CODES[errcode & 0xff];
  const noSpace = code === 'SQLITE_IOERR' && NO_SPACE.includes(failure.systemErrno ?? 0);
  return code ? Object.assign(failure, { code: noSpace ? 'SQLITE_FULL' : code }) : failure;
}

/** The driver would end a text at its first NUL, and so store or match another. */
const bindable = (value: unknown): unknown =>
  typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : (value ?? null);

/** One connection, which callers use one at a time. */
export class SqliteDriver implements Driver, DatabaseConnection {
  private readonly database: DatabaseSyncInstance;
  private lastTurn: Promise<void> = Promise.resolve();
  private endTurn = (): void => {};
  /** What made SQLite end the current transaction by itself. */
  private aborted?: Error;

  constructor(
    path: string,
    private readonly lockWaitMs: number,
  ) {
    // SQLite's own wait for a lock would stop the event loop, so it gets none.
    this.database = new DatabaseSync(path, { timeout: 0 });
  }

  async init(): Promise<void> {
    await this.acquireConnection();
    try {
      for (const pragma of PRAGMAS) await this.run(`pragma ${pragma}`);
    } finally {
      await this.releaseConnection();
    }
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const { lastTurn } = this;
    let end!: () => void;
    this.lastTurn = new Promise((resolve) => (end = resolve));
    await lastTurn;
    this.endTurn = end;
    return this;
  }

  async releaseConnection(): Promise<void> {
    try {
      // The next caller's writes would otherwise join a transaction that nobody commits.
      await this.rollbackTransaction();
    } finally {
      this.endTurn();
    }
  }

  /** Takes the write lock at once. Other processes write too, and a read that turns into a write cannot wait for them. */
  beginTransaction(): Promise<void> {
    return this.run('begin immediate');
  }

  commitTransaction(): Promise<void> {
    return this.run('commit');
  }

  async rollbackTransaction(): Promise<void> {
    this.aborted = undefined;
    if (this.database.isOpen && this.database.isTransaction) this.database.exec('rollback');
  }

  async destroy(): Promise<void> {
    if (this.database.isOpen) this.database.close();
  }

  async executeQuery<R>(query: CompiledQuery): Promise<QueryResult<R>> {
    const deadline = performance.now() + this.lockWaitMs;
    for (let pause = 1; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
      // After a caught failure, the rest of a transaction must not commit statement by statement.
      if (this.aborted) throw this.aborted;
      const inTransaction = this.database.isTransaction;
      try {
        return this.execute(query);
      } catch (thrown) {
        const error = withCode(thrown);
        if (inTransaction && !this.database.isTransaction) this.aborted = error;
        if (error.code !== 'SQLITE_BUSY' || performance.now() > deadline) throw error;
      }
      // Others may read while this caller waits for another process, unless they would read inside its transaction.
      if (!inTransaction) this.endTurn();
      await sleep(pause);
      if (!inTransaction) await this.acquireConnection();
    }
  }

  streamQuery(): never {
    throw new Error('Queries are not streamed. Read a page at a time.');
  }

  private async run(statement: string): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(statement));
  }

  private execute<R>({ sql, parameters }: CompiledQuery): QueryResult<R> {
    const statement = this.database.prepare(sql);
    const values = parameters.map(bindable);
    try {
      if (statement.columns().length) return { rows: statement.all(...values) as R[] };
      return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
    } finally {
      statement.close();
    }
  }
}
