import pg from 'pg';

const CHECK_MS = 1000;
const ANSWER_MS = 3000;
/** One check may miss a query whose text or result is in transit. Several in a row cannot. */
const MAX_MISSES = 3;

interface Waiting {
  client: pg.Client;
  pid: number;
  since: number;
  misses: number;
}

/**
 * Tells a slow query from one that will never end, which no time limit can. While a query waits, a second connection
 * asks the database what it is doing. If it does not answer, or is not working on the query, the query fails.
 */
export class Watchdog {
  private readonly waiting = new Set<Waiting>();
  private due = false;

  constructor(private readonly config: pg.ClientConfig) {}

  watch<T>(client: pg.PoolClient, pid: number, query: Promise<T>): Promise<T> {
    const entry = { client: client as unknown as pg.Client, pid, since: performance.now(), misses: 0 };
    this.waiting.add(entry);
    this.checkSoon();
    return query.finally(() => this.waiting.delete(entry));
  }

  private checkSoon(): void {
    if (this.due) return;
    this.due = true;
    setTimeout(() => void this.check(), CHECK_MS).unref();
  }

  private async check(): Promise<void> {
    const slow = [...this.waiting].filter(({ since }) => performance.now() - since > CHECK_MS / 2);
    const pids = slow.map(({ pid }) => pid);
    const working = slow.length ? await this.workingAmong(pids) : [];
    for (const entry of working ? slow : [...this.waiting]) {
      entry.misses = working?.includes(entry.pid) ? 0 : entry.misses + 1;
      const lost = working ? entry.misses >= MAX_MISSES : performance.now() - entry.since > CHECK_MS;
      if (lost && this.waiting.has(entry))
        entry.client.connection.stream.destroy(new Error('The database does not answer'));
    }
    this.due = false;
    if (this.waiting.size) this.checkSoon();
  }

  /** Undefined when the database does not answer. */
  private async workingAmong(pids: number[]): Promise<number[] | undefined> {
    const client = new pg.Client({ ...this.config, connectionTimeoutMillis: ANSWER_MS, query_timeout: ANSWER_MS });
    client.on('error', () => {});
    try {
      await client.connect();
      const { rows } = await client.query<{ pid: number }>(
        "select pid from pg_stat_activity where pid = any($1) and coalesce(state, '') not like 'idle%'",
        [pids],
      );
      return rows.map(({ pid }) => pid);
    } catch (error) {
      // An error from the database, such as too many connections, shows that it is up.
      return error instanceof pg.DatabaseError ? pids : undefined;
    } finally {
      void client.end();
    }
  }
}
