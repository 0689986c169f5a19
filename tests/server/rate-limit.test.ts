import { expect, it, onTestFinished } from 'vitest';
import { limit } from '../../src/server/platform/database/rate-limit';
import { sweepExpired } from '../../src/server/platform/database/sweep-expired';
import { databaseOf } from '../support/database';
import { startServer } from '../support/server';

it('counts uses that race, for each key apart, and starts again after the window', async () => {
  const server = await startServer();
  onTestFinished(() => server.remove());
  const { database } = await databaseOf(server);
  const use = (key) =>
    limit(database, key, { max: 3, seconds: 600 }).then(
      () => 200,
      (error) => error.statusCode,
    );

  const statuses = await Promise.all(Array.from({ length: 6 }, () => use('quote 10.0.0.1')));
  expect(statuses.toSorted()).toEqual([200, 200, 200, 429, 429, 429]);
  expect(await use('quote 10.0.0.2')).toBe(200);
  expect(JSON.stringify(await server.sql('select * from rate_limits'))).not.toContain('10.0.0');

  await server.sql('update rate_limits set expires_at = 1');
  expect(await use('quote 10.0.0.1')).toBe(200);
  await sweepExpired({ database });
  expect(await server.sql('select count from rate_limits')).toEqual([{ count: 1 }]);
});
