// What each release stored opens whole.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { appCode, forgetUsedCodes } from '../support/authenticator-app';
import { apiOf, identityOf } from '../support/client';
import { folderWith } from '../support/files';
import { startHttps } from '../support/https';
import { wireOf } from '../support/identity';
import { bytesIn, openToOthers, PLAIN_SECRET } from '../support/on-disk';
import { PATIENT } from '../support/patience';
import { plinth, refusalOf } from '../support/plinth-process';
import { answersOf, freezeRelease, pluginsOfRelease, RELEASES, unpackRelease } from '../support/released';
import { onCluster, startServer } from '../support/server';

if (process.env.RELEASE_BIN) await freezeRelease(process.env.RELEASE_NAME, process.env.RELEASE_BIN);

async function expectWhole(zip, options, factsOf) {
  const received = [];
  const receiver = await startHttps(async (request, response) => {
    received.push([await text(request), request.headers]);
    response.end();
  });
  const server = await startServer({ ...receiver.settings, ...pluginsOfRelease(zip) }, options);
  onTestFinished(() => Promise.all([server.remove(), receiver.close()]));
  const facts = factsOf();
  const wire = await wireOf(server);

  const token = (await (await identityOf(server)).signIn(facts.email)).getIdToken().getJwtToken();
  expect(new Set(Object.values(facts.answers).map(([status]) => status))).toEqual(new Set([200]));
  expect(await answersOf(server, token, Object.keys(facts.answers))).toMatchObject(facts.answers);
  expect((await apiOf(server, facts.key)('GET', `/model/${facts.id}`)).status).toBe(200);

  await forgetUsedCodes(server);
  const ChallengeResponses = { SOFTWARE_TOKEN_MFA_CODE: appCode(facts.appSecret) };
  const challenge = { ...(await wire.signIn(facts.guarded)), ChallengeResponses };
  expect(await wire('RespondToAuthChallenge', challenge)).toHaveProperty('AuthenticationResult');

  await server.sql(`update webhooks set url = '${receiver.url}'`);
  await apiOf(server, token)('POST', `/model/${facts.id}/publish`);
  await expect.poll(() => received.length, PATIENT).toBe(1);
  expect(new Webhook(facts.hookSecret).verify(...received[0])).toMatchObject({ type: 'model.published' });
  // The release's own build of its starter plugin still writes into the files.
  const { publication } = (await apiOf(server, token)('GET', `/model/${facts.id}`)).body;
  expect(await (await fetch(publication.files.web)).text()).toContain('"copyright":"Çağ Works"');

  const again = await plinth(['backup', join(folderWith(), 'again')], server.storage);
  expect(again).toMatchObject({ code: 0, stderr: '' });
  return server;
}

describe.each(readdirSync(RELEASES).filter((name) => name.endsWith('.zip')))('%s', (zip) => {
  it.skipIf(onCluster)('opens as a data folder, which is then sealed and owner-only', async () => {
    let facts;
    const prepare = ({ PLINTH_DATA }) => void (facts = unpackRelease(zip, 'data', PLINTH_DATA));
    const server = await expectWhole(zip, { prepare }, () => facts);
    expect([PLAIN_SECRET.test(bytesIn(server.data)), openToOthers(server.data)]).toEqual([false, []]);
  });

  it('opens as a backup', async () => {
    const backup = join(folderWith(), 'backup');
    const facts = unpackRelease(zip, 'backup', backup);
    expect((await plinth(['restore', backup, '--check'])).stdout).toMatch(/^The backup is whole/);
    expect(openToOthers(backup)).toEqual([]);
    async function prepare(storage) {
      expect(await plinth(['restore', backup], storage)).toMatchObject({ code: 0, stderr: '' });
      if (storage.PLINTH_SECRET_KEY) storage.PLINTH_SECRET_KEY = readFileSync(join(backup, 'secret.key'), 'utf8');
    }
    await expectWhole(zip, { prepare }, () => facts);
  });

  it.skipIf(onCluster)('keeps its sessions', async () => {
    const facts = unpackRelease(zip, 'data', folderWith());
    const prepare = ({ PLINTH_DATA }) => void unpackRelease(zip, 'data', PLINTH_DATA);
    // The clock goes back to when the release ran, since a session lasts 30 days.
    const clock = `--import=data:text/javascript,Date.now=()=>${facts.frozenAt}`;
    const server = await startServer({ NODE_OPTIONS: clock, PLINTH_JOB_SLOTS: '0' }, { prepare });
    onTestFinished(() => server.remove());
    expect(await (await wireOf(server)).refresh(facts.RefreshToken)).toHaveProperty('AuthenticationResult');
  });

  it.runIf(!onCluster && process.getuid?.() === 0)("stays its owner's when root's command opens it first", async () => {
    const data = folderWith();
    unpackRelease(zip, 'data', data);
    rmSync(join(data, 'secret.key'));
    execFileSync('chown', ['-R', 'nobody', data]);
    const resealed = await plinth(['admin', 'reseal', '--forget', '--confirm', 'lost', '--data', data]);
    expect([resealed.code, String(execFileSync('find', [data, '-not', '-user', 'nobody']))]).toEqual([0, '']);
  });

  it.skipIf(onCluster)('is not opened without its files, or with another key, and can still be opened', async () => {
    const PLINTH_DATA = folderWith();
    unpackRelease(zip, 'data', PLINTH_DATA);
    const away = join(folderWith(), 'files');
    renameSync(join(PLINTH_DATA, 'files'), away);
    expect(await refusalOf('worker', { PLINTH_DATA })).toMatch(/^Wrong setting: --data/);
    const backup = join(folderWith(), 'backup');
    expect([(await plinth(['backup', backup], { PLINTH_DATA })).code, existsSync(backup)]).toEqual([1, false]);

    renameSync(away, join(PLINTH_DATA, 'files'));
    const key = readFileSync(join(PLINTH_DATA, 'secret.key'));
    writeFileSync(join(PLINTH_DATA, 'secret.key'), 'k'.repeat(64));
    expect(await refusalOf('serve', { PLINTH_DATA })).toMatch(/secret\.key is not the key/);
    writeFileSync(join(PLINTH_DATA, 'secret.key'), key);
    expect(await refusalOf('serve', { PLINTH_DATA })).toBe('started');
  });
});
