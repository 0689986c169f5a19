// What a copy of the database, or another user of the machine, can read.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { STORED } from '../../src/server/features';
import { tablesOf } from '../../src/server/platform/database/catalogue';
import { sealedColumnsOf } from '../../src/server/platform/storage/sealed-values';
import { admin } from '../support/admin';
import { appCode } from '../support/authenticator-app';
import { apiOf, ONBOARDING, PASSWORD, shopOwner } from '../support/client';
import { emptyDatabase } from '../support/empty-database';
import { folderWith } from '../support/files';
import { colleague, invite, recoveryCode, wireOf } from '../support/identity';
import { boxGlb } from '../support/models';
import { bytesIn, openToOthers, PLAIN_SECRET } from '../support/on-disk';
import { plinth, refusalOf } from '../support/plinth-process';
import { onCluster, startServer } from '../support/server';

const [OLD, NEW] = ['o', 'n'].map((letter) => letter.repeat(32));

async function shop(settings = {}, options = {}) {
  const server = await startServer(settings, { alone: true, ...options });
  onTestFinished(() => server.remove());
  return { server, owner: await shopOwner(server), wire: await wireOf(server) };
}

describe.skipIf(onCluster)('on disk', () => {
  it('all that Plinth writes is owner-only, in folders that were open too, and what is there is tightened', async () => {
    const { server, owner } = await shop({}, { prepare: ({ PLINTH_DATA }) => chmodSync(PLINTH_DATA, 0o755) });
    await owner.publish((await owner.upload({ 'box.glb': await boxGlb() })).id);
    const [backup, restored] = ['backup', 'restored'].map((name) => join(folderWith(), name));
    for (const folder of [backup, restored]) mkdirSync(folder, { mode: 0o755 });
    await plinth(['backup', backup], server.storage);
    await plinth(['restore', backup, '--data', restored]);
    expect(existsSync(join(restored, 'plinth.sqlite'))).toBe(true);
    expect([server.data, backup, restored].flatMap(openToOthers)).toEqual([]);

    await server.stop('SIGKILL');
    execFileSync('chmod', ['-R', 'go+rX', server.data]);
    await server.start();
    expect(openToOthers(server.data)).toEqual([]);
  });

  it("a folder that holds another program's files keeps its mode, and so do they", async () => {
    const data = folderWith({ 'notes.txt': '' });
    for (const path of [data, join(data, 'notes.txt')]) chmodSync(path, 0o755);
    expect(await refusalOf('serve', { PLINTH_DATA: data })).toBe('started');
    expect(openToOthers(data)).toEqual([data, join(data, 'notes.txt')]);
    expect(statSync(data).mode & 0o777).toBe(0o755);
  });

  it.each(['request', 'command'])('nothing stays of a company that was deleted by a %s', async (way) => {
    const { server, owner, wire } = await shop();
    const rival = await shopOwner(server);
    const member = await colleague(server, owner);
    const invited = await invite(owner);
    const halfway = await invite(owner);
    await apiOf(server)('POST', '/invitation/claim', { token: halfway.token });
    const { id } = await owner.upload({ 'box.glb': await boxGlb() }, { name: 'qzxjvk' });
    for (const altText of ['an earlier draft', 'the latest draft'])
      await owner.api('POST', '/modelSetting', { uuid: id, altText: `${altText} `.repeat(10) });
    await owner.api('POST', '/create-request', { companyId: owner.companyId, ...QUOTE });

    const { AccessToken } = (await wire.signIn(owner.email)).AuthenticationResult;
    const { SecretCode } = await wire('AssociateSoftwareToken', { AccessToken });
    await wire('VerifySoftwareToken', { AccessToken, UserCode: appCode(SecretCode) });
    await server.sql('update pool_authenticators set enabled = 1');
    const challenge = await wire.signIn(owner.email);
    await wire('RespondToAuthChallenge', { ...challenge, ChallengeResponses: { SOFTWARE_TOKEN_MFA_CODE: 'wrong!' } });
    await wire.signIn(member.email, 'a wrong password');
    await wire('InitiateAuth', { AuthFlow: 'USER_SRP_AUTH', AuthParameters: { USERNAME: member.email, SRP_A: '2' } });

    const members = await server.sql(`select sub from members where company_id = '${owner.companyId}'`);
    const people = [
      owner.email,
      member.email,
      invited.email,
      halfway.email,
      QUOTE.email,
      ...members.map(({ sub }) => sub),
    ];
    const traces = [...people, 'the latest draft', 'qzxjvk'];
    const found = (texts) => texts.filter((text) => bytesIn(server.data).includes(text));
    expect(found(traces)).toEqual(traces);

    if (way === 'request') await owner.api('POST', `/company/${owner.companyId}/delete`, { name: ONBOARDING.name });
    else await admin(server, 'delete', owner.email, '--confirm', ONBOARDING.name);
    // The search index holds a name in pieces of three letters.
    const pieces = await server.sql("select hex(block) as block from model_search_data where instr(block, 'zxj')");
    expect([found([...traces, 'an earlier draft']), pieces]).toEqual([[], []]);
    expect(server.mailTo(rival.email)).toContain('confirm-user');
  });
});

const QUOTE = { simple: '1-50', medium: 'none', hard: 'none', complex: 'none', email: 'buyer@example.com' };

it('the database alone holds no verifier and no key that signs', async () => {
  const { server, owner } = await shop();
  await admin(server, 'rotate-key');
  const rows = [];
  for (const table of ['pool_users', 'pool_keys', 'secrets']) rows.push(await server.sql(`select * from ${table}`));
  expect(JSON.stringify(rows)).toContain(owner.email);
  expect(JSON.stringify(rows)).not.toMatch(PLAIN_SECRET);
  expect(JSON.stringify(rows.at(-1))).not.toMatch(/[0-9a-f]{64}/);
});

it('every sealed column is known, so that a change of key leaves none behind', async () => {
  const { database, drop } = await emptyDatabase();
  onTestFinished(drop);
  const columns = (await tablesOf(database)).flatMap(({ name, columns: all }) =>
    all.filter((column) => column.startsWith('sealed_')).map((column) => `${name}.${column}`),
  );
  const known = sealedColumnsOf(STORED).map(({ table, column }) => `${table}.${column}`);
  expect(known.toSorted()).toEqual([...columns, 'secrets.value'].toSorted());
});

it('a key that does not fit is refused, and an earlier one can go once all is sealed anew', async () => {
  const { server, owner, wire } = await shop({ PLINTH_SECRET_KEY: OLD });
  const keyed = (...keys) => ({ ...server.storage, PLINTH_SECRET_KEY: keys.join() });
  await server.stop();
  for (const verb of ['serve', 'worker'])
    expect(await refusalOf(verb, keyed(NEW))).toMatch(/^Wrong setting: PLINTH_SECRET_KEY lacks a key/);
  const backup = join(folderWith(), 'backup');
  expect(await plinth(['backup', backup], keyed(NEW))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('this backup cannot be used'),
  });
  const check = async (key) => (await plinth(['restore', backup, '--check'], keyed(key))).stdout;
  expect([await check(NEW), await check(OLD)].map((said) => said.includes('without that key'))).toEqual([true, false]);

  await server.start(keyed(NEW, OLD));
  const newcomer = await shopOwner(server);
  await server.stop();
  expect(await refusalOf('serve', keyed(OLD))).toMatch(/lacks a key/);
  expect((await plinth(['admin', 'reseal'], keyed(NEW))).code).toBe(1);
  expect((await plinth(['admin', 'reseal', '--forget', '--confirm', 'lost'], keyed(NEW, OLD))).code).toBe(0);
  expect((await plinth(['admin', 'reseal'], keyed(NEW, OLD))).code).toBe(0);
  await server.start(keyed(NEW));
  expect((await owner.api('GET', '/session')).status).toBe(200);
  for (const { email } of [owner, newcomer]) expect(await wire.signIn(email)).toHaveProperty('AuthenticationResult');
});

it.skipIf(onCluster)('a key file that is lost is not replaced in silence, and its loss costs no model', async () => {
  const { server, owner, wire } = await shop();
  const { id } = await owner.upload({ 'box.glb': await boxGlb() });
  const forget = (...more) => admin(server, 'reseal', '--forget', '--json', ...more);
  expect((await forget('--confirm', 'lost')).stderr).toMatch(/^Another Plinth is using/);
  await server.stop();
  renameSync(join(server.data, 'secret.key'), join(folderWith(), 'secret.key'));
  await expect(server.start()).rejects.toThrow(/there is no .*secret\.key.* reseal --forget/);
  expect(readdirSync(server.data)).not.toContain('secret.key');

  expect((await forget()).code).toBe(2);
  expect(JSON.parse((await forget('--confirm', 'lost')).stdout)).toEqual([{ sealed: 0, forgotten: 5 }]);
  await server.start();
  expect(await wire.signIn(owner.email)).toMatchObject({ __type: 'NotAuthorizedException' });
  await wire('ForgotPassword', { Username: owner.email });
  const ConfirmationCode = recoveryCode(server, owner.email);
  await wire('ConfirmForgotPassword', { Username: owner.email, ConfirmationCode, Password: PASSWORD });
  const headers = { authorization: `Bearer ${(await owner.signIn()).getJwtToken()}` };
  const { thumbnailUrl } = await (await fetch(`${server.url}/api/model/${id}`, { headers })).json();
  expect((await fetch(thumbnailUrl)).status).toBe(200);
});
