// Whatever a caller puts in a field, a header or an address, the server takes it or names the fault as the caller's.
import { request } from 'node:http';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { newEmail, ONBOARDING, PASSWORD, shopOwner } from '../support/client';
import { ENDPOINTS } from '../support/endpoints';
import { changedText, fuzzing, ODD_VALUES, pathsIn, withValue } from '../support/fuzz';
import { wireOf } from '../support/identity';
import { boxGlb } from '../support/models';
import { startServer } from '../support/server';

const merged = (modules) => Object.assign({}, ...Object.values(modules));
const BY_NAME = Object.fromEntries(ENDPOINTS);
const CALLS = {
  ...merged(import.meta.glob('./calls/*.ts', { eager: true, import: 'default' })),
  setPreference: () => ({ body: { value: 'dark' } }),
  createCompany: () => ({ body: ONBOARDING }),
};
/** Stands for a value that `JSON.stringify` could not write. */
const DEEP = 'nested 20,000 deep';
const VALUES = [...ODD_VALUES, DEEP];

let server;
let things;
let token;
beforeAll(async () => {
  server = await startServer();
  const owner = await shopOwner(server);
  const { id, job } = await owner.upload({ 'box.glb': await boxGlb() });
  await owner.publish(id);
  token = (await owner.signIn()).getJwtToken();
  things = { companyId: owner.companyId, uuid: id, jobId: job.id, kilobytes: 1, key: 'theme', owner, server };
});
afterAll(() => server.remove());

function send(method, path, headers, body?) {
  return new Promise((resolve, reject) =>
    request(server.url, { method, path, headers }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(body),
  );
}

/** Some of the ways to put one odd value in one place. A long hunt takes them all. */
async function variantsOf(good, count) {
  const ways = [...pathsIn(good)].flatMap((path) => VALUES.map((value) => [path, value]));
  const size = Math.min(ways.length, fuzzing(count).numRuns);
  const [some] = await fc.sample(fc.shuffledSubarray(ways, { minLength: size, maxLength: size }), {
    ...fuzzing(1),
    numRuns: 1,
  });
  return some.map(([path, value]) => ({
    changed: withValue(good, path, value),
    how: `${path.join('.')} = ${JSON.stringify(value)}`,
  }));
}

const escaped = (value) => encodeURIComponent(String(value).toWellFormed());

it('answers odd headers and addresses on what is public', async () => {
  const { companyId, uuid } = things;
  const paths = [
    `/viewer?uuid=${uuid}&variant=0&lang=tr&background=fff&userUuid=${companyId}`,
    `/viewer/oembed?maxwidth=100&format=json&url=%2Fviewer%3Fuuid%3D${uuid}`,
    `/viewer/qr.svg?uuid=${uuid}&variant=0`,
    `/cdn/${companyId}/${uuid}/0/glb/scene.glb`,
    `/cdn/${companyId}/${uuid}/0/poster.jpeg`,
    '/files/a/b?expires=1&signature=a',
    '/identity/oauth2/idpresponse?state=a&code=b',
    '/api/export?token=a',
    `/cdn/${companyId}/find.json?sku=a&product=1&url=a`,
    '/sdk/plinth.js',
  ];
  const headers = {
    range: 'bytes= 0 - 99',
    'accept-encoding': 'br;q=1, gzip',
    'accept-language': 'tr, en',
    'if-none-match': '"a"',
    'x-request-id': 'a',
  };
  const oddPath = (path) =>
    fc.tuple(fc.nat(), fc.constantFrom(...ODD_VALUES.map(escaped), '%', '%ff', 'a&uuid=b')).map(([at, odd]) => {
      const parts = path.split(/(?<=[/=])([^/=&?]+)/);
      return parts.with(1 + 2 * (at % (parts.length >> 1)), odd).join('');
    });
  const oddHeader = (name) => changedText(headers[name]).map((text) => ({ [name]: text.replace(/[^!-~]/g, '') }));
  const anyPath = fc.constantFrom(...paths);
  await fc.assert(
    fc.property(
      fc.oneof(anyPath, anyPath.chain(oddPath)),
      fc.constantFrom(...Object.keys(headers)).chain(oddHeader),
      async (path, header) => {
        expect(await send('GET', path, header)).toBeOneOf([200, 206, 302, 304, 400, 403, 404, 414, 416, 501]);
      },
    ),
    fuzzing(150),
  );
});

it("answers odd values in the user pool's operations", async () => {
  const wire = await wireOf(server);
  const Username = newEmail();
  const operations = {
    SignUp: {
      Username,
      Password: PASSWORD,
      UserAttributes: [{ Name: 'name', Value: 'A' }],
      ClientMetadata: { language: 'tr' },
    },
    InitiateAuth: { AuthFlow: 'USER_SRP_AUTH', AuthParameters: { USERNAME: Username, SRP_A: 'ab' } },
    ConfirmForgotPassword: { Username, ConfirmationCode: '123456', Password: PASSWORD },
    RespondToAuthChallenge: {
      ChallengeName: 'SOFTWARE_TOKEN_MFA',
      Session: 'ab',
      ChallengeResponses: { SOFTWARE_TOKEN_MFA_CODE: '123456' },
    },
    SetUserMFAPreference: { AccessToken: 'a.b.c', SoftwareTokenMfaSettings: { Enabled: true } },
    ChangePassword: { AccessToken: 'a.b.c', PreviousPassword: PASSWORD, ProposedPassword: PASSWORD },
  };
  const failed = [];
  for (const [name, good] of Object.entries(operations))
    for (const { changed, how } of await variantsOf(good, 10))
      if ((await wire(name, changed)).__type === 'InternalErrorException') failed.push(`${name}: ${how}`);
  expect(failed).toEqual([]);
});

it('refuses a body that is nested too deeply to be written again', async () => {
  const value = JSON.parse('['.repeat(100) + ']'.repeat(100));
  expect((await things.owner.api('PUT', '/preferences/deep', { value })).body.message).toMatch(/more than 100 levels/);
});

it('answers odd values in every endpoint', async () => {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const failed = [];
  // Deleting comes last, so that the others find the model.
  const calls = Object.entries(CALLS).filter(([, call]) => call);
  const deletes = ([name]) => Number(BY_NAME[name].method === 'DELETE');
  for (const [name, call] of calls.toSorted((a, b) => deletes(a) - deletes(b))) {
    const { method, path } = BY_NAME[name];
    const sample = await call(things);
    const params = Object.fromEntries(
      [...path.matchAll(/:(\w+)/g)].map(([, part]) => [part, sample.params?.[part] ?? things[part]]),
    );
    const inputs = { params, query: sample.query ?? {}, ...(sample.body && { body: sample.body }) };
    for (const { changed, how } of await variantsOf(inputs, 6)) {
      const query = Object.entries(Object(changed.query)).map(([key, value]) => `${escaped(key)}=${escaped(value)}`);
      const url = `/api${path.replace(/:(\w+)/g, (_, part) => escaped(changed.params?.[part]))}?${query.join('&')}`;
      const body = JSON.stringify(changed.body)?.replace(`"${DEEP}"`, '['.repeat(20_000) + ']'.repeat(20_000));
      if ((await send(method, url, { ...headers, 'content-length': Buffer.byteLength(body ?? '') }, body)) === 500)
        failed.push(`${name}: ${how}`);
    }
  }
  expect([failed, server.output.match(/^.*"level":"error".*/gm)?.map((line) => line.slice(0, 400))]).toEqual([
    [],
    undefined,
  ]);
});
