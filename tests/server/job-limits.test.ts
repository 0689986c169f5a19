import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createAccessor } from '../../src/pipeline/geometry/primitives';
import { writeGlb } from '../../src/pipeline/io';
import { shopOwner } from '../support/client';
import { box, modelOf, sheet } from '../support/models';
import { setUpPluginFolder } from '../support/outside-plugins';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

const folder = setUpPluginFolder();
const WIDTHS = { sound: 1, hangs: 2, grows: 3, crashes: 4, slow: 5 };

/** An audit rule runs inside the job. This one notes its process, and misbehaves by the model's width. */
const RULE = `
  import { appendFileSync, existsSync, renameSync } from 'node:fs';
  export default { id: 'trouble.rule', severity: 'warning', check({ size: [width] }) {
    appendFileSync(${JSON.stringify(folder.root)} + '/ran-' + width, process.pid + ' ' + process.ppid + '\\n');
    if (width === ${WIDTHS.hangs}) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    if (width === ${WIDTHS.slow} && existsSync(${JSON.stringify(join(folder.root, 'hold'))})) {
      const held = ${JSON.stringify(join(folder.root, 'held'))};
      renameSync(${JSON.stringify(join(folder.root, 'hold'))}, held);
      while (existsSync(held)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
    if (width === ${WIDTHS.crashes}) process.kill(process.pid, 'SIGKILL');
    if (width === ${WIDTHS.grows}) {
      const held = Array.from({ length: 20 }, () => Buffer.alloc(50e6, 1));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      return { message: String(held.length), remedy: '' };
    }
  } };`;

let server;
let owner;
let hung;
const ids = {};
const start = async (name) => (await owner.api('POST', `/model/${ids[name]}/publish`)).body.id;
function runsOf(name) {
  const path = join(folder.root, `ran-${WIDTHS[name]}`);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').trim().split('\n') : [];
  return lines.map((line) => line.split(' ').map(Number)).map(([pid, parent]) => ({ pid, parent }));
}
/** A process that has ended may stay a while for its exit status to be read. */
function isRunning(pid) {
  try {
    return (
      process.kill(pid, 0) && !(existsSync('/proc/self') && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

beforeAll(async () => {
  await folder.build('trouble', { 'audit.ts': RULE });
  const limits = { PLINTH_JOB_MEMORY_MB: '800', PLINTH_JOB_SLOTS: '2' };
  server = await startServer({ ...folder.listing('trouble'), ...limits });
  owner = await shopOwner(server);
  for (const [name, width] of Object.entries(WIDTHS))
    ids[name] = (await owner.upload({ 'box.glb': await writeGlb(modelOf(box([width, 1, 1])).document) })).id;
  // It holds a slot while the tests below use the other.
  hung = await start('hangs');
});
afterAll(() => server.remove());

it.each([
  ['crashes', /^The converter stopped \(SIGKILL\)/],
  ['grows', /^The conversion was stopped because it needed more than 800 MB of memory/],
])('fails a job that %s with the cause, and tries it no second time', async (name, cause) => {
  expect(await owner.finish(await start(name))).toMatchObject({ state: 'failed', error: expect.stringMatching(cause) });
  expect(runsOf(name)).toHaveLength(1);
});

it('refuses an upload that is within every limit, but could not be published in this memory', async () => {
  const { document, node, primitive } = modelOf(sheet());
  node.getMesh().addPrimitive(primitive.clone());
  const places = createAccessor(document, 3, new Float32Array(70_000 * 3));
  const instances = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  node.setExtension('EXT_mesh_gpu_instancing', instances.setAttribute('TRANSLATION', places));
  const { job } = await owner.upload({ 'beads.glb': await writeGlb(document) });
  expect(job.error).toMatch(/^beads.glb: publishing it would need about [\d,]+ MB of memory/);
});

it('goes on with the queue, in a process that it keeps for the next job', async () => {
  const times = server.processes.filter(({ verb }) => verb === 'worker').length + 2;
  for (let n = 0; n < times; n++) await owner.publish(ids.sound);
  const runs = runsOf('sound');
  expect(runs).toHaveLength(times);
  expect(new Set(runs.map(({ pid }) => pid)).size).toBe(new Set(runs.map(({ parent }) => parent)).size);
});

it.each([
  ['the only free slot', 'sound', 1.2],
  ['its model', 'slow', 1.3],
])('publishes while a preview holds %s, and makes the preview afterwards', async (_, published, exposure) => {
  const { document } = (await owner.api('GET', `/model/${ids.slow}/scene`)).body;
  document.variants[0].slices.lighting = { version: 1, value: { exposure } };
  writeFileSync(join(folder.root, 'hold'), '');
  const { jobId } = (await owner.api('POST', `/model/${ids.slow}/build`, { document })).body;
  expect(jobId).toBeDefined();
  await expect.poll(() => existsSync(join(folder.root, 'held')), PATIENT).toBe(true);

  expect((await owner.finish(await start(published))).state).toBe('done');
  rmSync(join(folder.root, 'held'));
  expect((await owner.finish(jobId)).state).toBe('done');
  expect(await server.sql(`select attempts from jobs where id = '${jobId}'`)).toEqual([{ attempts: 1 }]);
});

it('leaves no stuck process behind a killed worker, and gives up a job that was cut off three times', async () => {
  await expect.poll(() => runsOf('hangs').length, PATIENT).toBe(1);
  const [{ pid, parent }] = runsOf('hangs');
  await expect
    .poll(async () => (await owner.api('GET', `/job/${hung}`)).body, PATIENT)
    .toSatisfy(({ state, progress }) => state === 'running' && progress > 0 && progress < 1);
  const worker = server.processes.find((each) => each.pid === parent);
  await worker.stop('SIGKILL');
  await expect.poll(() => isRunning(pid), PATIENT).toBe(false);

  await server.sql(`update jobs set attempts = 3, leased_until = 0 where id = '${hung}'`);
  await server.revive(worker);
  expect((await owner.finish(hung)).error).toBe('The server stopped 3 times during this job.');
});

it('stops a job that hangs at the time limit, and ends its process', async () => {
  // A busy machine needs longer to reach the rule.
  for (let seconds = 5; runsOf('hangs').length < 2; seconds *= 3) {
    await server.restart({ PLINTH_JOB_SECONDS: String(seconds) });
    const { error } = await owner.finish(await start('hangs'));
    expect(error).toContain(`The conversion was stopped after ${seconds} seconds`);
  }
  await expect.poll(() => isRunning(runsOf('hangs')[1].pid), PATIENT).toBe(false);
  expect((await fetch(`${server.url}/cdn/${ids.hangs}/release.json`)).status).toBe(404);
});
