import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { shopOwner } from '../support/client';
import { boxGltf } from '../support/models';
import { startServer } from '../support/server';

let server;
let owner;
let token;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  token = (await owner.signIn()).getJwtToken();
});
afterAll(() => server.remove());

async function post(path, body, headers = {}) {
  const all = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers };
  return (await fetch(`${server.url}/api${path}`, { method: 'POST', headers: all, body })).json();
}

it('gives a refusal with its code and values', async () => {
  expect(await owner.api('GET', `/job/${randomUUID()}`)).toEqual({
    status: 404,
    body: { code: 'job.notFound', values: {}, message: 'There is no such job' },
  });
  expect(await post('/model', '{')).toMatchObject({ code: 'http.badRequest', message: expect.stringMatching(/JSON/) });
});

it('gives an unknown route a code too', async () => {
  expect(await owner.api('GET', '/nothing-here')).toEqual({
    status: 404,
    body: { code: 'site.noRoute', values: {}, message: 'There is no such route' },
  });
});

it('names wrong fields in the caller’s language, under the same code', async () => {
  const body = JSON.stringify({ id: randomUUID(), companyId: owner.companyId, name: 'a\nb' });
  const english = await post('/model', body);
  expect(english).toMatchObject({
    code: 'validation.fields',
    message: 'name: Must be one line of text',
    fields: { name: 'Must be one line of text' },
  });
  expect(await post('/model', body, { 'accept-language': 'tr-TR,en' })).toEqual({
    ...english,
    message: 'name: Tek satırlık bir metin olmalı',
    fields: { name: 'Tek satırlık bir metin olmalı' },
  });
});

it('keeps a job’s failure as a message, beside its English text', async () => {
  const { job } = await owner.upload({ 'Chair.glb': Buffer.from('<!doctype html><html></html>') });
  expect(job.error).toMatch(/^Chair\.glb: it is a web page/);
  expect(job.errorDetail).toEqual({
    code: expect.stringMatching(/^import\./),
    values: { file: 'Chair.glb' },
    message: job.error,
  });
});

it('gives a conversion’s warnings as messages, in its job and with its model', async () => {
  const { 'paint.png': _, ...files } = await boxGltf();
  const { id, job } = await owner.upload(files);
  const message = 'The texture paint.png is missing.';
  const warned = {
    warnings: [message],
    warningDetails: [{ code: 'importWarning.textureMissing', values: { file: 'paint.png' }, message }],
  };
  expect(job).toMatchObject(warned);
  expect((await owner.api('GET', `/model/${id}/scene`)).body.conversion).toMatchObject(warned);
});

it.each([
  [{ code: 'job.stopped', values: {}, message: 'The conversion was stopped.' }, JSON.stringify],
  [{ code: 'text', values: {}, message: 'It broke.' }, ({ message }) => message],
])('refuses to open a model whose conversion failed, with the cause: $message', async (cause, store) => {
  const { id, job } = await owner.upload(await boxGltf());
  await server.sql(`update models set source = null where id = '${id}'`);
  await server.sql(`update jobs set state = 'failed', error = '${store(cause)}' where id = '${job.id}'`);
  expect(await owner.api('GET', `/model/${id}/scene`)).toEqual({ status: 409, body: cause });
});

it('gives the bare texts of an earlier release as they are', async () => {
  const { job } = await owner.upload({ 'Stool.glb': Buffer.from('x') });
  await server.sql(`update jobs set error = 'It broke.', warnings = '["A map is missing."]' where id = '${job.id}'`);
  expect(await owner.finish(job.id)).toMatchObject({
    error: 'It broke.',
    errorDetail: { code: 'text', values: {}, message: 'It broke.' },
    warnings: ['A map is missing.'],
    warningDetails: [{ code: 'text', values: {}, message: 'A map is missing.' }],
  });
});
