// What needs no token, each listed on purpose. access.test.ts fails for a route that is neither here nor in `calls/`.

export const PUBLIC_ENDPOINTS = ['getConfig', 'readInvitation', 'claimInvitation', 'requestQuote'];

/** Endpoints that a read-only user may call with another method than GET. */
export const READS_BY_POST = [];

/** Routes outside `contracts/api`, with the status of a bare request that names a company's unpublished model. */
export const OPEN_ROUTES = {
  'GET /healthz': 200,
  'GET /readyz': 200,
  'GET /metrics': 200,
  'GET /api/export': 404,
  'GET /icon.svg': 200,
  'GET /assets/*': 404,
  'GET /assets/plugins/:hash/:file': 404,
  'GET /sdk/*': 404,
  'GET /sdk/plinth.js': 200,
  'GET /sdk/assets/:file': 404,
  'GET /sdk/plugins/:hash/:file': 404,
  'GET /cdn/sdk/assets/:file': 404,
  'GET /manual': 302,
  'GET /manual/:name': 200,
  'GET /api/openapi.json': 200,
  'POST /api/billing/webhook': 503,
  'POST /api/shopify/webhook': 401,
  'GET /shopify/guidelines': 200,

  'POST /identity/': 400,
  'OPTIONS /identity/': 204,
  'GET /identity/:name/.well-known/jwks.json': 200,
  'GET /identity/oauth2/authorize': 400,
  'GET /identity/oauth2/idpresponse': 302,
  'POST /identity/oauth2/token': 400,

  'POST /files': 406,
  'OPTIONS /files': 204,
  'GET /files/*': 403,

  'GET /viewer': 404,
  'GET /viewer/stay': 204,
  'GET /viewer/qr.svg': 404,
  'GET /viewer/oembed': 404,
  'GET /cdn/:companyId/find.json': 200,
  'GET /cdn/:modelId/release.json': 404,
  'GET /cdn/:companyId/:modelId/release.json': 404,
  'GET /cdn/:companyId/:modelId/parts/:file': 404,
  'GET /cdn/:companyId/:modelId/:variant/glb/scene.glb': 404,
  'GET /cdn/:companyId/:modelId/:variant/glb/scene.ar.glb': 404,
  'GET /cdn/:companyId/:modelId/:variant/usdz/scene.usdz': 404,
  'GET /cdn/:companyId/:modelId/:variant/poster.jpeg': 404,
  'POST /api/events': 400,
  'OPTIONS /api/events': 204,

  'GET /cdn/set-up/echo.json': 200,
  'GET /cdn/set-up/probe.glb': 200,
  'GET /cdn/set-up/probe.usdz': 200,
  'POST /files/set-up': 204,
};
