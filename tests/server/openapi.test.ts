import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import { apiOf, shopOwner } from '../support/client';
import { ENDPOINTS } from '../support/endpoints';
import { startServer } from '../support/server';

let server;
let description;
let operations;
beforeAll(async () => {
  server = await startServer();
  description = (await apiOf(server)('GET', '/openapi.json')).body;
  operations = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
});
afterAll(() => server.remove());

const schemaOf = (response) => z.fromJSONSchema(response.content['application/json'].schema);

it('is valid OpenAPI 3.1, with each endpoint once and each path parameter declared', async () => {
  expect(await new Validator().validate(structuredClone(description))).toEqual({ valid: true });
  expect(operations.map(({ operationId }) => operationId).toSorted()).toEqual(
    ENDPOINTS.map(([name]) => name).toSorted(),
  );
  for (const { path, parameters } of operations) {
    const declared = parameters.filter((each) => each.in === 'path').map(({ name }) => `{${name}}`);
    expect([path, declared.toSorted()]).toEqual([path, (path.match(/{\w+}/g) ?? []).toSorted()]);
  }
  expect(description.paths['/checkout'].post).toMatchObject({
    description: expect.stringMatching(/^Gives the address .* for buying .* not set up\.$/),
    security: [{ idToken: ['companyW'] }],
    requestBody: {
      content: { 'application/json': { schema: { required: ['plan'], properties: { quantity: { minimum: 0.5 } } } } },
    },
  });
});

it('describes what the server answers', async () => {
  const { api, companyId } = await shopOwner(server);
  const readable = operations.filter(
    ({ method, parameters }) =>
      method === 'get' && parameters.every(({ required, name }) => !required || name === 'companyId'),
  );
  expect(readable.length).toBeGreaterThan(8);
  for (const { path, responses } of readable) {
    const { status, body } = await api('GET', path.replace('{companyId}', companyId));
    const { error } = schemaOf(responses[200]).safeParse(body);
    expect([path, status, error]).toEqual([path, 200, undefined]);
  }
});

it('describes a failure, with its code, its values and the fields at fault', async () => {
  const { api } = await shopOwner(server);
  const failure = schemaOf(description.components.responses.Failure);
  const { body: invalid } = await api('POST', '/api-key', { name: '' });
  const { body: signedOut } = await apiOf(server)('GET', '/caller');
  expect(Object.keys(invalid).toSorted()).toEqual(['code', 'fields', 'message', 'values']);
  expect([invalid, signedOut].map((body) => failure.parse(body))).toEqual([invalid, signedOut]);
  expect(failure.safeParse({ message: 'No code' }).success).toBe(false);
});
