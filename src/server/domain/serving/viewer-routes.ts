import type { FastifyInstance, FastifyRequest } from 'fastify';
import { renderSVG } from 'uqr';
import { asksForSku, variantFor, type Release } from '../../../contracts/release';
import { viewerPage } from '../../../contracts/theme';
import { pagePolicy } from '../../platform/app/security-headers';
import type { Backend } from '../../platform/backend';
import { HttpError } from '../../platform/errors/http-error';
import { allowAnyOrigin } from '../../platform/http/cross-origin';
import { sendCompressed } from '../../platform/http/encodings';
import { isOrWasOwner } from '../companies/former-owners';
import { frameAncestorsOf } from '../companies/framing';
import { viewerOrigin } from '../companies/subdomain';
import { viewerLink } from '../links/links';
import { liveRelease } from '../publishing/releases';
import { viewerMessages } from './messages';
import { oembedOf } from './oembed';
import { missingPage, modelPage, noVariantPage, pageLanguage, type Linked } from './pages';
import { assetsOf } from './sdk-routes';
import { servedRelease } from './served-release';

type Query = Record<string, string | undefined>;

/** If a parameter is repeated, the last value wins. */
const queryOf = (url: string): Query => Object.fromEntries(new URLSearchParams(url.replace(/^[^?]*|#.*/g, '')));

export async function viewerRoutes(app: FastifyInstance, backend: Backend): Promise<void> {
  const { database, settings, address } = backend;
  const assets = await assetsOf(settings);
  const cdnScripts = assets.cdn ? [`${assets.cdn}/cdn/sdk/`] : [];

  /** It is the release alone if that lacks the variant. */
  async function find(request: FastifyRequest, query: Query): Promise<Linked | { release: Release } | undefined> {
    const live = await liveRelease(database, query.uuid);
    // The company may also come from its subdomain.
    const companies = [query.userUuid?.toLowerCase(), (request.params as Query).companyId];
    if (!live) return undefined;
    for (const id of companies) if (id && !(await isOrWasOwner(database, id, live))) return undefined;
    const release = await servedRelease(backend, live);
    // Plinth's own links name a variant, so a SKU that a shop adds to one comes first.
    const variant = variantFor(release, asksForSku(release, query.sku) ? null : query.variant, query.sku);
    if (!variant) return { release };
    const origin = (await viewerOrigin(backend, live.companyId)) ?? address.forCaller(request);
    return { release, variant, origin, link: viewerLink(viewerPage(origin, release.theme!), release, variant.index) };
  }

  async function published(request: FastifyRequest, query: Query): Promise<Linked> {
    const found = await find(request, query);
    if (!found || !('variant' in found)) throw new HttpError(404, viewerMessages.notPublished());
    return found;
  }

  app.get('/viewer', async (request, reply) => {
    const query = queryOf(request.url);
    const lang = pageLanguage(query.lang, request.headers['accept-language']);
    const found = await find(request, query);
    // The one page that other sites may frame.
    const frameAncestors = found ? await frameAncestorsOf(backend, found.release.companyId) : ['*'];
    reply.header('content-security-policy', pagePolicy(settings, frameAncestors, cdnScripts));
    reply.code(found && 'variant' in found ? 200 : 404).header('vary', 'accept-language');
    reply.header('cache-control', found?.release.review ? 'private, no-store' : 'no-cache');
    if (!found) return sendCompressed(reply, 'text/html', missingPage(lang));
    const page =
      'variant' in found ? modelPage({ ...found, lang, query, assets }) : noVariantPage(found.release, lang, query);
    return sendCompressed(reply, 'text/html', page);
  });

  // Scene Viewer's fallback from a frame. With no content, a browser stays on the page that it shows.
  app.get('/viewer/stay', async (_request, reply) => reply.code(204).send());

  await app.register(async (scope) => {
    allowAnyOrigin(scope);

    scope.get('/viewer/qr.svg', async (request, reply) => {
      const { link } = await published(request, queryOf(request.url));
      reply.header('cache-control', 'private, no-store');
      return sendCompressed(reply, 'image/svg+xml', renderSVG(`${link}&ar=1&source=qr`, { border: 2 }));
    });

    scope.get('/viewer/oembed', async (request) => {
      const { url = '', format = 'json', maxwidth, maxheight } = queryOf(request.url);
      if (format !== 'json') throw new HttpError(501, viewerMessages.jsonOnly());
      const found = await published(request, queryOf(url));
      if (found.release.review) throw new HttpError(401, viewerMessages.privateReview());
      return oembedOf(found, maxwidth, maxheight);
    });
  });
}
