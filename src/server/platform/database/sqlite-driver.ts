import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { CompiledQuery, type DatabaseConnection, type Driver, type QueryResult } from 'kysely';
import { withCode } from './sqlite-errors';

declare module 'node:sqlite' {
  // Node has it, and its types do not yet.
  interface StatementSync extends Disposable {}
}

const MAX_PAUSE_MS = 20;

const PRAGMAS = [
  'journal_mode = WAL',
  'synchronous = FULL',
  'foreign_keys = ON',
  // Deleted rows are overwritten, and do not stay in the file's free space.
  'secure_delete = ON',
];

/** SQLite's functions would end a text at its first NUL, and so match another. */
const bindable = (value: unknown): SQLInputValue =>
  typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : ((value ?? null) as SQLInputValue);

/** One connection, which callers use one at a time. */
export class SqliteDriver implements Driver, DatabaseConnection {
  private readonly database: DatabaseSync;
  private lastTurn: Promise<void> = Promise.resolve();
  private endTurn = (): void => {};
  /** What made SQLite end the current transaction by itself. */
  private aborted?: Error;

  constructor(
    private readonly path: string,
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
    const turn = Promise.withResolvers<void>();
    this.lastTurn = turn.promise;
    await lastTurn;
    this.endTurn = turn.resolve;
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
        const error = withCode(thrown, this.path);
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
    using statement = this.database.prepare(sql);
    const values = parameters.map(bindable);
    if (statement.columns().length) return { rows: statement.all(...values) as R[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
  }
}
