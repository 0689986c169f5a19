// Whatever is accepted can be published, in the least memory that a job gets by default.
// `LIMIT_MODELS` names a folder that keeps the generated models between runs.
import { existsSync, globSync, mkdirSync, openAsBlob, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { shopOwner } from '../tests/support/client';
import { folderWith } from '../tests/support/files';
import { startServer } from '../tests/support/server';
import { LIMIT_MODELS } from './limit-models';
import { show } from './load';

const MEGABYTES = 1600;
/** A server with less refuses these at upload. */
const NEEDS_MORE = { 'many-instances.glb': 1730, 'many-meshes.glb': 2000 };
const SECONDS = 600;
const NODE_OPTIONS = `--import ${pathToFileURL(join(import.meta.dirname, 'job-probe.js'))}`;

/** What the first job that ended had used. `STEPS=1` also shows what it had used at each step. */
function firstUse(output) {
  const uses = output.match(/(?<=^used ).*/gm).map((line) => JSON.parse(line));
  if (process.env.STEPS)
    show(uses.map(({ step, seconds, megabytes }) => `${step} ${seconds | 0} s ${megabytes | 0} MB`).join(', '));
  return uses.find(({ step }) => step === 'end');
}

it.each(Object.keys(LIMIT_MODELS))('converts and publishes %s', { timeout: 3_600_000 }, async (name) => {
  const folder = join(process.env.LIMIT_MODELS ?? folderWith(), name);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, name))) await LIMIT_MODELS[name](join(folder, name));
  const paths = globSync('**/*.*', { cwd: folder });
  const files = await Promise.all(paths.map(async (path) => [path, await openAsBlob(join(folder, path))]));
  const bytes = paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);

  // The limits are checked below, so that a run which passes them still gives its figures.
  const server = await startServer({
    NODE_OPTIONS,
    PLINTH_JOB_SECONDS: 3000,
    PLINTH_JOB_MEMORY_MB: 8000,
    PLINTH_MAX_FILE_BYTES: 5e8,
  });
  onTestFinished(() => server.remove());
  const owner = await shopOwner(server);
  const { id, job } = await owner.upload(Object.fromEntries(files));
  expect(job.error).toBeFalsy();
  const uses = [firstUse(server.output)];
  await server.restart();
  await owner.publish(id);
  uses.push(firstUse(server.output));

  const [upload, publish] = uses.map(
    ({ seconds, megabytes }) => `${seconds.toFixed(0)} CPU s, ${megabytes.toFixed(0)} MB`,
  );
  show(`${name}, ${(bytes / 1e6).toFixed(0)} MB. Upload: ${upload}. Publish: ${publish}.`);
  expect(Math.max(...uses.map(({ megabytes }) => megabytes))).toBeLessThan(NEEDS_MORE[name] ?? MEGABYTES);
  expect(Math.max(...uses.map(({ seconds }) => seconds))).toBeLessThan(SECONDS);
});
