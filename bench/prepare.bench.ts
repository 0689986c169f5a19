// A piece that is clicked on the editor's lighter copy is split off the full model, in the least memory that a job gets.
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { IDENTITY } from '../src/contracts/affine';
import { pickOf } from '../src/plugins/prepare/contract/choose';
import { piecesOfPart } from '../src/plugins/prepare/pipeline/part-mesh';
import { shopOwner } from '../tests/support/client';
import { fetchModel } from '../tests/support/editing';
import { folderWith } from '../tests/support/files';
import { writeLargeStl } from '../tests/support/large-models';
import { startServer } from '../tests/support/server';
import { show } from './load';

const MEGABYTES = 1600;
const NODE_OPTIONS = `--import ${pathToFileURL(join(import.meta.dirname, 'job-probe.js'))}`;

it('splits one mesh of 5 million triangles', async () => {
  const path = join(folderWith(), 'cushions.stl');
  writeLargeStl(path, { triangles: 5_000_000, parts: 4 });
  const server = await startServer({ NODE_OPTIONS, PLINTH_JOB_MEMORY_MB: 8000, PLINTH_MAX_FILE_BYTES: 5e8 });
  onTestFinished(() => server.remove());
  const { api, upload, finish } = await shopOwner(server);
  const { id } = await upload({ 'cushions.stl': await openAsBlob(path) });
  const { facts, editorFile } = (await api('GET', `/model/${id}/scene`)).body;
  const light = await fetchModel((await api('GET', `/model/${id}/asset/${editorFile}`)).body.url);
  const [{ key: part, triangles }] = facts.parts;
  const picks = [pickOf(piecesOfPart(light.getRoot().listNodes()[part], 'pieces', IDENTITY), 1)];

  await server.restart();
  const steps = [{ action: 'split', part, picks, name: 'Cushion' }];
  const { source, jobId } = (await api('POST', `/model/${id}/source/prepare`, { from: 'first', steps })).body;
  expect((await finish(jobId)).error).toBeFalsy();
  const uses = server.output.match(/(?<=^used ).*/gm).map((line) => JSON.parse(line));
  const { seconds, megabytes } = uses.find(({ step }) => step === 'end');
  show(`Split: ${seconds.toFixed(0)} CPU s, ${megabytes.toFixed(0)} MB.`);
  const split = (await api('GET', `/model/${id}/scene`)).body.sources[source];
  expect([split.facts.parts[1].triangles, split.editorFile]).toEqual([triangles / 4, expect.any(String)]);
  expect(megabytes).toBeLessThan(MEGABYTES);
});
