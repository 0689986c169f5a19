// Time and memory of importing the largest FBX, OBJ and STL files. Run by `npm run bench -- readers`.
import { execFileSync } from 'node:child_process';
import { statSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { folderWith } from '../tests/support/files';
import { show } from './load';

/** A fifth of a job's time, and the least memory that a job gets by default. */
const MOST_SECONDS = 120;
const MOST_MEGABYTES = 1600;

async function buildScript(outDir) {
  const rolldownOptions = { output: { entryFileNames: 'main.mjs', chunkFileNames: '[hash].mjs' } };
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { ssr: 'bench/large-model-process.ts', outDir, rolldownOptions },
  });
  symlinkSync(resolve('node_modules'), join(outDir, 'node_modules'), 'junction');
  return join(outDir, 'main.mjs');
}

it.each([
  ['binary FBX', 'a.fbx', { triangles: 5_000_000 }],
  ['binary FBX of one mesh', 'a.fbx', { triangles: 5_000_000, parts: 1 }],
  ['text FBX', 'a.fbx', { triangles: 3_000_000, text: true }],
  ['OBJ', 'a.obj', { triangles: 5_000_000 }],
  ['OBJ without normals', 'a.obj', { triangles: 5_000_000, normals: false }],
  ['binary STL', 'a.stl', { triangles: 5_000_000 }],
  ['text STL', 'a.stl', { triangles: 2_500_000, text: true }],
])('imports a large %s within the limits of a job', async (kind, name, options) => {
  const folder = folderWith({});
  const script = await buildScript(folder);
  const path = join(folder, name);
  const run = (...more) => execFileSync(process.execPath, [script, path, ...more], { encoding: 'utf8' });
  run(JSON.stringify(options));
  const { size } = statSync(path);
  const { seconds, megabytes, triangles } = JSON.parse(run());
  show(
    `${kind}, ${(size / 1e6).toFixed(0)} MB, ${triangles} triangles: ${seconds.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB.`,
  );
  expect(triangles / options.triangles).toBeCloseTo(1, 2);
  expect(seconds).toBeLessThan(MOST_SECONDS);
  expect(megabytes).toBeLessThan(MOST_MEGABYTES);
});
