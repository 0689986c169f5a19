import type { FastifyInstance } from 'fastify';
import { cdnOrigins, uploadOrigins } from '../files/origins';
import { identityOrigins } from '../identity/settings';
import type { Settings } from '../settings/settings';

/** Replies that are never a page. Were one opened as such, it could load and run nothing. */
const DATA = /^\/(api|cdn|files|identity)(\/|$)/;
const DATA_POLICY = "default-src 'none'; frame-ancestors 'none'";

/** The sources that Plinth's pages may use. WebAssembly decodes meshes, and textures pass through blobs. */
export function pagePolicy(settings: Settings, frameAncestors = ["'none'"], scripts: string[] = []): string {
  const { PLINTH_PUBLIC_URL } = settings;
  const own = ["'self'", ...(PLINTH_PUBLIC_URL ? [PLINTH_PUBLIC_URL] : [])];
  const directives = {
    'default-src': ["'self'"],
    'script-src': ["'self'", "'wasm-unsafe-eval'", ...scripts],
    'style-src': ["'self'", "'unsafe-inline'"],
    'img-src': [...own, ...cdnOrigins(settings), 'blob:', 'data:'],
    'connect-src': [...own, ...cdnOrigins(settings), ...uploadOrigins(settings), ...identityOrigins(settings), 'blob:'],
    'object-src': ["'none'"],
    'base-uri': ["'none'"],
    'form-action': ["'self'"],
    'frame-ancestors': frameAncestors,
  };
  return Object.entries(directives)
    .map(([name, sources]) => [name, ...sources].join(' '))
    .join('; ');
}

/** The headers are computed once, because every published file carries them. */
export function addSecurityHeaders(app: FastifyInstance, settings: Settings): void {
  const secure = settings.PLINTH_PUBLIC_URL?.startsWith('https:');
  const forData = {
    'content-security-policy': DATA_POLICY,
    'x-content-type-options': 'nosniff',
    'cross-origin-resource-policy': 'same-origin',
    ...(secure && { 'strict-transport-security': 'max-age=31536000' }),
  };
  const forPages = {
    ...forData,
    'content-security-policy': pagePolicy(settings),
    'referrer-policy': 'no-referrer',
    ...(secure && { 'cross-origin-opener-policy': 'same-origin', 'origin-agent-cluster': '?1' }),
  };
  app.addHook('onRequest', (request, reply, done) => {
    reply.headers(DATA.test(request.routeOptions.url ?? '') ? forData : forPages);
    done();
  });
}
