// What a release stored, as a zip: its data folder, its backup, its example plugins as it built them, and what its API answered.
import { createHash, randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync, unzipSync, zipSync } from 'fflate';
import { appCode } from './authenticator-app';
import { macroOf } from './batches';
import { shopOwner } from './client';
import { folderWith } from './files';
import { startHttps } from './https';
import { colleague, wireOf } from './identity';
import { boxGlb, picture } from './models';
import { photo } from './photos';
import { plinth } from './plinth-process';
import { startServer, temporaryFolder } from './server';

export const RELEASES = join(import.meta.dirname, '../releases');

/** Each address's answer, without what changes with the time or the server's address. A file's is its hash. */
export async function answersOf(server, token, paths) {
  const answers = {};
  for (const path of paths) {
    const reply = await fetch(server.url + path, { headers: { authorization: `Bearer ${token}` } });
    const body = Buffer.from(await reply.arrayBuffer());
    const isJson = reply.headers.get('content-type').startsWith('application/json');
    const text = String(body)
      .replaceAll(server.url, '')
      .replace(/\?expires=[^"]*/g, '');
    answers[path] = [reply.status, isJson ? JSON.parse(text) : createHash('sha256').update(body).digest('hex')];
  }
  return answers;
}

async function fillShop(server, receiver) {
  const owner = await shopOwner(server);
  const { companyId } = owner;
  async function call(...request) {
    const { status, body } = await owner.api(...request);
    if (status !== 200) throw new Error(`${request[1]}: ${body.message}`);
    return body;
  }

  const { id } = await owner.upload({ 'Çağ chair.glb': await boxGlb() });
  await owner.publish(id);
  await owner.stage(
    {
      'poster.png': await picture(() => [200, 0, 0])
        .png()
        .toBuffer(),
    },
    id,
  );
  const { file: posterFile } = await call('POST', `/model/${id}/asset`, { kind: 'poster' });
  await call('POST', '/modelSetting', {
    uuid: id,
    posterFile,
    fov: 30,
    credit: 'Çağ Works',
    tapePoints: [
      [0, 0, 0],
      [0, 0.1, 0],
    ],
  });
  await owner.publish(id);
  await call('POST', '/modelSetting', { uuid: id, name: 'Çağ chair, a draft' });

  const upload = await owner.stage({ 'rug.jpg': await photo().jpeg().toBuffer() });
  const sizes = [1, 2].map((width) => ({ size: { width, length: 1.5 * width } }));
  const rug = await call('POST', '/generation', { companyId, upload, name: 'Rug', recipe: { kind: 'rug', sizes } });
  await owner.finish(rug.jobId);

  const finish = { name: 'Felt', preset: 'fabric', color: '884422', tileMetres: 0.2 };
  await call('POST', '/finish', { id: randomUUID(), companyId, ...finish });
  await call('POST', '/macro', { macro: macroOf(['shadows.toggle']) });
  const root = { size: 1, panels: ['viewport'], active: 'viewport' };
  const layout = { format: 1, arrangement: 'editor', root };
  await call('POST', `/company/${companyId}/layouts`, { name: 'Wide', shared: true, layout });
  await call('PUT', '/preferences/theme', { value: 'dark' });
  const { key } = await call('POST', '/api-key', { name: 'Script', scopes: ['read'] });
  const hook = await call('POST', '/webhook', { url: receiver.url, events: ['model.published'] });

  const guarded = await colleague(server, owner);
  const wire = await wireOf(server);
  const { AccessToken } = (await wire.signIn(guarded.email)).AuthenticationResult;
  const { SecretCode: appSecret } = await wire('AssociateSoftwareToken', { AccessToken });
  await wire('VerifySoftwareToken', { AccessToken, UserCode: appCode(appSecret) });
  await wire('SetUserMFAPreference', { AccessToken, SoftwareTokenMfaSettings: { Enabled: true } });

  const { IdToken, RefreshToken } = (await wire.signIn(owner.email)).AuthenticationResult;
  const { userPoolId } = (await call('GET', '/config')).identity;
  const releases = JSON.stringify(await call('GET', `/model/${id}/releases`));
  const parts = new Set(releases.match(/(?<="file":")[^"]+/g));
  const paths = [
    ...[id, rug.modelId].flatMap((each) => [`/api/model/${each}`, `/api/modelSetting/${each}`]),
    ...[`model/${id}/releases`, `macros/${companyId}`, `company/${companyId}/finishes`].map((path) => `/api/${path}`),
    ...[`company/${companyId}/layouts`, 'preferences'].map((path) => `/api/${path}`),
    `/identity/${userPoolId}/.well-known/jwks.json`,
    `/cdn/${id}/release.json`,
    ...[...parts].map((file) => `/cdn/${companyId}/${id}/parts/${file}`),
  ];
  const answers = await answersOf(server, IdToken, paths);
  const people = { email: owner.email, guarded: guarded.email, appSecret, RefreshToken };
  return { ...people, id, companyId, key, hookSecret: hook.secret, answers, frozenAt: Date.now() };
}

async function buildExamples(bin) {
  const folder = temporaryFolder();
  const names = readdirSync(join(bin, '../../../examples'));
  for (const name of names) {
    cpSync(join(bin, '../../../examples', name), join(folder, name), { recursive: true });
    const { code, stderr } = await plinth(['plugin', 'build', join(folder, name)], {}, { bin });
    if (code) throw new Error(stderr);
    for (const source of ['src', 'tests', 'README.md'])
      rmSync(join(folder, name, source), { recursive: true, force: true });
  }
  writeFileSync(join(folder, 'plugins.json'), JSON.stringify({ plugins: ['*', ...names.map((name) => `./${name}`)] }));
  return folder;
}

/** Runs a release's built `plinth`, and keeps what it stores. */
export async function freezeRelease(name, bin) {
  const receiver = await startHttps((_request, response) => response.end());
  const plugins = await buildExamples(bin);
  const server = await startServer(
    { ...receiver.settings, PLINTH_PLUGINS: join(plugins, 'plugins.json') },
    { embedded: true, bin },
  );
  const backup = temporaryFolder();
  try {
    const entries = { 'facts.json': Buffer.from(JSON.stringify(await fillShop(server, receiver))) };
    await plinth(['backup', backup], server.storage, { bin });
    const loader = await (await fetch(`${server.url}/sdk/plinth.js`)).arrayBuffer();
    writeFileSync(join(RELEASES, `${name}.loader.js.gz`), gzipSync(new Uint8Array(loader)));
    // Killed, so that the folder has a journal too.
    await server.stop('SIGKILL');
    for (const [area, folder] of Object.entries({ data: server.data, backup, plugins })) {
      for (const path of readdirSync(folder, { recursive: true }))
        if (statSync(join(folder, path)).isFile()) entries[`${area}/${path}`] = readFileSync(join(folder, path));
    }
    writeFileSync(join(RELEASES, `${name}.zip`), zipSync(entries, { level: 9 }));
  } finally {
    await Promise.all([server.remove(), receiver.close()]);
    for (const folder of [backup, plugins]) rmSync(folder, { recursive: true });
  }
}

/** Writes the zip's `data`, `backup` or `plugins` into a folder, readable by all, and gives the facts. */
export function unpackRelease(zip, area, folder) {
  const entries = unzipSync(readFileSync(join(RELEASES, zip)));
  for (const [name, content] of Object.entries(entries)) {
    if (!name.startsWith(`${area}/`)) continue;
    const path = join(folder, name.slice(area.length));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return JSON.parse(Buffer.from(entries['facts.json']));
}

/** The setting that lists the plugins which the release built. */
export function pluginsOfRelease(zip) {
  const folder = folderWith();
  unpackRelease(zip, 'plugins', folder);
  return { PLINTH_PLUGINS: join(folder, 'plugins.json') };
}
