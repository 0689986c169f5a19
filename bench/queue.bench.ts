// Claims a second on PostgreSQL, with one worker and with eight. Run by `npm run bench`.
import { sql } from 'kysely';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { postgresFolder } from '../scripts/cluster-programs.js';
import { freePorts, startPostgres, stopAll } from '../scripts/cluster-services.js';
import { STORED } from '../src/server/features';
import { openDatabase } from '../src/server/platform/database/connect';
import { migrate } from '../src/server/platform/database/migrate';
import { claim } from '../src/server/platform/queue/claim';
import { updateHeld } from '../src/server/platform/queue/lease';
import { readSettings } from '../src/server/platform/settings/settings';
import { addCompany } from '../tests/support/empty-database';
import { percentile, show } from './load';

const COMPANIES = 100;
const MODELS = 200;
const JOBS_OF_A_MODEL = 3;
const ROUNDS = 5;
const CLAIMS = 400;

/** Each has a connection of its own. */
let workers = [];

beforeAll(async () => {
  const [port] = await freePorts(1);
  const DATABASE_URL = await startPostgres(postgresFolder(), port);
  const settings = { ...readSettings({ DATABASE_URL }), PLINTH_DATABASE_CONNECTIONS: 1 };
  workers = Array.from({ length: 8 }, () => openDatabase(settings));
  const [database] = workers;
  await migrate(database, STORED);
  for (let n = 0; n < COMPANIES; n++) await addCompany(database);
  await sql`insert into jobs (id, company_id, model_id, ordering_key, kind, payload, state, attempts, leased_until, step,
      progress, warnings, created_at)
    select gen_random_uuid(), id, id || model, id || model, 'test', '{}', 'queued', 0, 0, 'waiting', 0, '[]',
      model * ${JOBS_OF_A_MODEL} + job
    from companies, generate_series(1, ${MODELS}::int) as model, generate_series(1, ${JOBS_OF_A_MODEL}::int) as job`.execute(
    database,
  );
  await sql`analyze`.execute(database);
});
afterAll(() => Promise.all(workers.map((database) => database.destroy())).finally(stopAll));

/** Each worker claims a job and marks it done, again and again. */
async function rateOf(count, claimed) {
  let left = CLAIMS;
  const work = async (database) => {
    while (left-- > 0) {
      const job = await claim(database, { type: 'job', kinds: ['test'] });
      claimed.push(job.id);
      await updateHeld(database, job, { state: 'done' });
    }
  };
  const start = performance.now();
  await Promise.all(workers.slice(0, count).map(work));
  return (CLAIMS * 1000) / (performance.now() - start);
}

it('claims no fewer jobs a second with eight workers than with one', async () => {
  const claimed = [];
  const rounds = [];
  await rateOf(8, claimed);
  for (let round = 0; round < ROUNDS; round++) rounds.push([await rateOf(1, claimed), await rateOf(8, claimed)]);
  const median = (at) =>
    percentile(
      rounds.map((round) => round[at]),
      0.5,
    );
  const [one, eight] = [0, 1].map((at) => Math.round(median(at)));
  const depth = COMPANIES * MODELS * JOBS_OF_A_MODEL;
  show(`${depth} jobs of ${COMPANIES} companies: ${one} claims a second with 1 worker, ${eight} with 8`);
  expect(new Set(claimed).size).toBe(claimed.length);
  expect(eight).toBeGreaterThanOrEqual(one);
});
