import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { jobSettingsOf } from '../../src/server/platform/queue/job-settings';
import { jobLimitsOf } from '../../src/server/platform/queue/settings';
import { readSettings } from '../../src/server/platform/settings/settings';
import { shopOwner } from '../support/client';
import { SEEDED } from '../support/files';
import { boxGlb } from '../support/models';
import { setUpPluginFolder } from '../support/outside-plugins';
import { startServer } from '../support/server';

const folder = setUpPluginFolder();
const SECRETS = {
  PLINTH_SECRET_KEY: 'secret-'.repeat(5),
  PLINTH_METRICS_TOKEN: 'secret-'.repeat(3),
  PLINTH_CDN_PURGE_TOKEN: 'secret-token',
};

it('gives all jobs together at most three quarters of the machine', async () => {
  const machines = fc.record({ bytes: fc.integer({ min: 2e9, max: 1e12 }), cores: fc.integer({ min: 1, max: 128 }) });
  const choices = fc.oneof(
    fc.constant({}),
    fc.record({ PLINTH_JOB_SLOTS: fc.integer({ min: 1, max: 12 }) }),
    fc.record({ PLINTH_JOB_MEMORY_MB: fc.integer({ min: 100, max: 1500 }) }),
  );
  const property = fc.property(machines, choices, (machine, given) => {
    const limits = jobLimitsOf(given, machine);
    expect(limits).toMatchObject(given);
    expect(limits.PLINTH_JOB_SLOTS * limits.PLINTH_JOB_MEMORY_MB * 1e6).toBeLessThanOrEqual(machine.bytes * 0.75);
  });
  await fc.assert(property, SEEDED);
});

it.each([
  [1, 1, 805],
  [2, 1, 1610],
  [4, 2, 1610],
  [24, 2, 4000],
])('with %i GiB and two cores, runs %i at once with %i MB each', (gibibytes, slots, megabytes) => {
  const limits = jobLimitsOf({}, { bytes: gibibytes * 2 ** 30, cores: 2 });
  expect(limits).toEqual({ PLINTH_JOB_SLOTS: slots, PLINTH_JOB_MEMORY_MB: megabytes });
});

it("tells a job's process no secret that it does not need", async () => {
  const seen = join(folder.root, 'seen');
  const rule = `import { appendFileSync } from 'node:fs';
    const note = (value) => appendFileSync(${JSON.stringify(seen)}, JSON.stringify(value));
    process.on('message', note);
    export default { id: 'nosy.rule', severity: 'warning', check: () => void note(process.env) };`;
  await folder.build('nosy', { 'audit.ts': rule });
  const others = { AWS_SECRET_ACCESS_KEY: 'secret-aws', ANOTHER_PROGRAMS_PASSWORD: 'secret-other' };
  const server = await startServer({ ...folder.listing('nosy'), ...SECRETS, ...others }, { alone: true });
  onTestFinished(() => server.remove());
  const owner = await shopOwner(server);
  // The first job loads the plugin, which then hears the next one that its process is given.
  await owner.upload({ 'box.glb': await boxGlb() });
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  await owner.publish(id);

  const told = readFileSync(seen, 'utf8');
  expect(told).toMatch(/PLINTH_DATA.*"PATH"/);
  expect(told).not.toMatch(/secret-(secret|token|aws|other)|postgres:/);
  const all = readSettings({ ...SECRETS, DATABASE_URL: 'postgres://a:secret-@b/c', SMTP_URL: 'smtps://a:secret-@b' });
  expect(JSON.stringify(jobSettingsOf(all))).not.toContain('secret-');
});
