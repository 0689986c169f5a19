import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

/** No label names a company, a model or a user, so the number of series is bounded. */
export const registry = new Registry();
const registers = [registry];

const requests = new Histogram({
  name: 'plinth_http_request_duration_seconds',
  help: 'Time to answer a request',
  labelNames: ['method', 'route', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10],
  registers,
});
const jobs = new Histogram({
  name: 'plinth_job_duration_seconds',
  help: 'Time of each attempt at a job that this process ran',
  labelNames: ['kind', 'outcome'],
  buckets: [1, 2.5, 5, 10, 30, 60, 180, 600],
  registers,
});
const queue = new Gauge({ name: 'plinth_jobs', help: 'Jobs of all processes', labelNames: ['state'], registers });
const oldest = new Gauge({
  name: 'plinth_oldest_queued_job_seconds',
  help: 'Age of the oldest job that waits',
  registers,
});
const databaseUp = new Gauge({ name: 'plinth_database_up', help: 'Whether the database answered', registers });

export function countRequest(method: string, route: string, status: number, seconds: number): void {
  requests.observe({ method, route, status }, seconds);
}

export function countJob(kind: string, outcome: 'done' | 'failed' | 'retried', seconds: number): void {
  jobs.observe({ kind, outcome }, seconds);
}

export function measureProcess(): void {
  if (!registry.getSingleMetric('process_start_time_seconds')) collectDefaultMetrics({ register: registry });
}

export interface JobCount {
  state: string;
  count: number;
  /** When the oldest was enqueued. */
  since: number;
}

export async function measureQueue(count: () => Promise<JobCount[]>): Promise<void> {
  databaseUp.set(0);
  const states = ['queued', 'running'] as const;
  const rows = await count();
  const rowOf = (wanted: string) => rows.find(({ state }) => state === wanted);
  for (const state of states) queue.set({ state }, rowOf(state)?.count ?? 0);
  oldest.set(Math.max(0, Date.now() - (rowOf('queued')?.since ?? Infinity)) / 1000);
  databaseUp.set(1);
}
