import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { FALLBACK, type Release } from '../../../contracts/release';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { allowAnyOrigin } from '../../platform/http/cross-origin';
import { acceptedEncodings, sendCompressed } from '../../platform/http/encodings';
import { FOR_EVER, sendContent } from '../../platform/http/send-file';
import { log } from '../../platform/monitoring/log';
import { isOrWasOwner } from '../companies/former-owners';
import { damagedPart, PRECOMPRESSED } from '../parts/intact-part';
import { liveRelease, servesPart } from '../publishing/releases';
import { fallbackParts } from './fallback-parts';
import { viewerMessages } from './messages';
import { cachedParts } from './part-cache';
import { servedRelease } from './served-release';

/** These follow the current release: a CDN may keep them briefly, and a browser asks each time. */
const BRIEFLY = 'public, max-age=0, s-maxage=30';
const NEVER = 'private, no-store';
const PART_NAME = /^[0-9a-f]+\.[a-z0-9]+$/;

/** The specification's addresses, below `{cdn}/{companyId}/{uuid}/{variant}/`. */
const CURRENT_FILES = {
  'glb/scene.glb': 'web',
  'glb/scene.ar.glb': 'android',
  'usdz/scene.usdz': 'ios',
  'poster.jpeg': 'poster',
} as const;

const paramsOf = (request: FastifyRequest): Record<string, string | undefined> =>
  request.params as Record<string, string>;
const originalOf = (file: string): string => file.replace(`.avif${FALLBACK}`, '.avif');
const notPublished = (): HttpError => new HttpError(404, viewerMessages.notPublished());

export async function cdnRoutes(app: FastifyInstance, backend: Backend): Promise<void> {
  const { database, files } = backend;
  const openPart = cachedParts(files);
  const openFallback = fallbackParts(backend);

  async function releaseFor(request: FastifyRequest): Promise<Release> {
    const { companyId, modelId } = paramsOf(request);
    const release = await liveRelease(database, modelId);
    if (!release || !(await isOrWasOwner(database, companyId ?? release.companyId, release))) throw notPublished();
    return release;
  }

  async function sendPart(reply: FastifyReply, release: Release, name: string, cache: string): Promise<FastifyReply> {
    const model = { companyId: release.companyId, modelId: release.storedAs ?? release.modelId };
    const cacheControl = release.review ? NEVER : cache;
    if (PRECOMPRESSED.test(name)) {
      reply.header('vary', 'accept-encoding');
      for (const encoding of reply.request.headers.range ? [] : acceptedEncodings(reply.request)) {
        const copy = await openPart(model, name + encoding.suffix);
        if (copy)
          return sendContent(reply.header('content-encoding', encoding.name), copy, {
            name,
            cacheControl,
            etag: name + encoding.suffix,
          });
      }
    }
    const fallback = name.endsWith(FALLBACK) ? await openFallback(model, originalOf(name)) : undefined;
    const content = fallback?.content ?? (await openPart(model, name));
    if (!content) {
      log.error({ ...model, file: name }, 'A published file is missing or damaged');
      throw damagedPart();
    }
    return sendContent(reply, content, { name, type: fallback?.type, cacheControl, etag: name });
  }

  await app.register(async (scope) => {
    allowAnyOrigin(scope);

    for (const path of ['/cdn/:modelId/release.json', '/cdn/:companyId/:modelId/release.json']) {
      scope.get(path, async (request, reply) => {
        const release = await servedRelease(backend, await releaseFor(request));
        reply.header('cache-control', release.review ? NEVER : BRIEFLY);
        return sendCompressed(reply, 'application/json', JSON.stringify(release));
      });
    }

    scope.get('/cdn/:companyId/:modelId/parts/:file', async (request, reply) => {
      const { file = '' } = paramsOf(request);
      const release = await releaseFor(request);
      const named = originalOf(file);
      if (!PART_NAME.test(named) || !(await servesPart(database, release, named))) throw notPublished();
      return sendPart(reply, release, file, FOR_EVER);
    });

    for (const [path, name] of Object.entries(CURRENT_FILES)) {
      scope.get(`/cdn/:companyId/:modelId/:variant/${path}`, async (request, reply) => {
        const release = await releaseFor(request);
        const part = release.variants.find(({ index }) => String(index) === paramsOf(request).variant)?.parts[name];
        if (!part) throw notPublished();
        return sendPart(reply, release, part.file, BRIEFLY);
      });
    }
  });
}
