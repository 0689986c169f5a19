import { PostgresDialect, type Dialect, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { markAsOutage } from '../errors/outage';
import { log } from '../monitoring/log';
import { Watchdog } from './postgres-watchdog';

/** What `pg_stat_activity` shows for Plinth's connections. */
export const APPLICATION_NAME = 'plinth';

const CONNECT_MS = 5000;
const RECONNECT_MS = 1000;

const configOf = (connectionString: string): pg.ClientConfig => ({
  connectionString,
  application_name: APPLICATION_NAME,
  connectionTimeoutMillis: CONNECT_MS,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
});

/** A connection that ends its query, and leaves the pool, as soon as it is known to be lost. */
function connectionOf(client: pg.PoolClient, watchdog: Watchdog, pid: number): PostgresPoolClient {
  let broken = false;
  // A connection that fails while in use rejects its query. Without a listener it would also end the process.
  client.on('error', () => (broken = true));
  function query(text: string, values: unknown[]): Promise<unknown> {
    return watchdog.watch(client, pid, client.query(text, values)).catch((error: unknown) => {
      broken ||= (error as pg.DatabaseError).severity === 'FATAL';
      return broken ? markAsOutage(error) : Promise.reject(error);
    });
  }
  return { query, release: () => client.release(broken) } as PostgresPoolClient;
}

export function postgres(
  connectionString: string,
  { connections, lockWaitMs }: { connections: number; lockWaitMs: number },
): Dialect {
  const types = new pg.TypeOverrides();
  // Times, byte counts and counts all fit in a double.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ ...configOf(connectionString), types, max: connections });
  const watchdog = new Watchdog(configOf(connectionString));
  const known = new WeakMap<pg.PoolClient, PostgresPoolClient>();
  pool.on('error', (err) => log.warn({ err }, 'An idle database connection failed'));

  async function prepare(client: pg.PoolClient): Promise<PostgresPoolClient> {
    // By a query, since poolers refuse unknown start-up parameters and make up a process id of their own.
    const text = `select pg_backend_pid() as pid, set_config('lock_timeout', '${lockWaitMs}', false)`;
    const first = { text, query_timeout: CONNECT_MS };
    try {
      const { rows } = await client.on('error', () => {}).query<{ pid: number }>(first);
      known.set(client, connectionOf(client, watchdog, rows[0]!.pid));
      return known.get(client)!;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  const connect = (): Promise<PostgresPoolClient> =>
    pool
      .connect()
      .then((client) => known.get(client) ?? prepare(client))
      .catch(markAsOutage);
  return new PostgresDialect({ pool: { connect, end: () => pool.end(), options: pool.options } });
}

/** Calls `onNotify` for each NOTIFY on a channel, and after each reconnection. Returns a function that stops it. */
export function listen(connectionString: string, channel: string, onNotify: () => void): () => void {
  let client: pg.Client | undefined;
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  async function connect(): Promise<void> {
    const own = (client = new pg.Client(configOf(connectionString)));
    own.on('notification', onNotify).on('error', () => {});
    try {
      await own.connect();
      await own.query(`listen ${channel}`);
      onNotify();
      await new Promise((resolve) => own.once('end', resolve));
    } catch {
      await own.end().catch(() => {});
    }
    if (!stopped) timer = setTimeout(() => void connect(), RECONNECT_MS);
  }
  void connect();
  return () => {
    stopped = true;
    clearTimeout(timer);
    client?.end().catch(() => {});
  };
}
