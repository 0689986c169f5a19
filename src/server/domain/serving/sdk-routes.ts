// The viewer's own code: the loader, which names the rest, and the engine, chunks and environments, kept for a year.
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Assets } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { httpMessages } from '../../platform/errors/messages';
import { allowAnyOrigin } from '../../platform/http/cross-origin';
import { acceptedEncodings, ENCODINGS } from '../../platform/http/encodings';
import { FOR_EVER, inMemory, sendContent } from '../../platform/http/send-file';
import { PACKAGE_ROOT } from '../../platform/package-root';
import type { Settings } from '../../platform/settings/settings';
import { contentHash } from '../../platform/storage-keys';

const STAMPED = /^([\w-]+)-([\w-]{8})(\.js|\.env)$/;
const ASK_EACH_TIME = 'public, max-age=0';

/** By name. A compressed copy has its encoding's suffix. */
type Built = Map<string, Buffer>;

async function readAssets(): Promise<{ built: Built; stamp: string }> {
  const built: Built = new Map();
  const hash = createHash('sha256');
  for (const folder of ['engine', 'full-engine', 'chunks', 'sdk/environments'].map((name) =>
    join(PACKAGE_ROOT, 'dist', name),
  )) {
    for (const name of (await readdir(folder)).toSorted()) {
      built.set(name, await readFile(join(folder, name)));
      hash.update(built.get(name)!);
    }
  }
  return { built, stamp: hash.digest('hex').slice(0, 8) };
}

let reading: ReturnType<typeof readAssets> | undefined;
const builtAssets = (): ReturnType<typeof readAssets> => (reading ??= readAssets());

export async function assetsOf({ PLINTH_CDN_URL: cdn = '' }: Settings): Promise<Assets> {
  return { cdn, stamp: (await builtAssets()).stamp };
}

async function buildLoader(assets: Assets): Promise<{ built: Built; etag: string }> {
  const code = await readFile(join(PACKAGE_ROOT, 'dist/sdk/plinth.js'), 'utf8');
  const loader = Buffer.from(`const PLINTH_ASSETS=${JSON.stringify(assets)};${code}`);
  const built: Built = new Map([['plinth.js', loader]]);
  for (const { suffix, compress } of ENCODINGS) built.set(`plinth.js${suffix}`, Buffer.from(await compress(loader)));
  return { built, etag: contentHash(loader) };
}

function send(reply: FastifyReply, built: Built, name: string, cacheControl: string, etag: string): FastifyReply {
  const encoding = acceptedEncodings(reply.request).find(({ suffix }) => built.has(name + suffix));
  const suffix = encoding?.suffix ?? '';
  const bytes = built.get(name + suffix);
  if (!bytes) throw new HttpError(404, httpMessages.noFile());
  reply.header('vary', 'accept-encoding');
  if (encoding) reply.header('content-encoding', encoding.name);
  const type = name.endsWith('.js') ? 'text/javascript; charset=utf-8' : undefined;
  return sendContent(reply, inMemory(bytes), { name, type, cacheControl, etag: etag + suffix });
}

export async function sdkRoutes(app: FastifyInstance, { settings }: Backend): Promise<void> {
  const { built, stamp } = await builtAssets();
  let loader: ReturnType<typeof buildLoader> | undefined;

  /** A page from before or after an upgrade asks with another stamp. It gets what this server has, and no cache keeps that. */
  async function sendAsset(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const [, name = '', asked, ending = ''] = STAMPED.exec((request.params as { file: string }).file) ?? [];
    return send(reply, built, name + ending, asked === stamp ? FOR_EVER : 'no-store', stamp);
  }

  await app.register(async (scope) => {
    allowAnyOrigin(scope);
    scope.get('/sdk/plinth.js', async (_request, reply) => {
      const made = await (loader ??= assetsOf(settings).then(buildLoader));
      return send(reply, made.built, 'plinth.js', ASK_EACH_TIME, made.etag);
    });
    scope.get('/sdk/assets/:file', sendAsset);
    scope.get('/cdn/sdk/assets/:file', sendAsset);
  });
}
