import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { shopOwner } from '../support/client';
import { boxGlb } from '../support/models';
import { startServer } from '../support/server';

const PUBLIC = 'https://3d.example.com';
const NAME = '"></script><b>Çekmece';
let server;
let owner;
let id;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  ({ id } = await owner.upload({ 'box.glb': await boxGlb() }, { name: NAME }));
  await owner.publish(id);
  const { url } = server;
  await server.restart({ PLINTH_PUBLIC_URL: PUBLIC });
  server.url = url;
});
afterAll(() => server.remove());

const get = (path, headers?) => fetch(server.url + path, { headers });
const unescaped = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const attribute = (html, pattern) => unescaped(new RegExp(`${pattern}="([^"]*)"`).exec(html)[1]);
const local = (url) => url.replace(PUBLIC, '');

describe('the viewer page', () => {
  it('has social tags with the public address, loads by its own host, and keeps all text as text', async () => {
    const html = await (await get(`/viewer?uuid=${id}&hide=${encodeURIComponent('"><i>')}&hide=ar`)).text();
    expect(html).not.toMatch(/<b>|<i>/);
    expect(attribute(html, 'og:title" content')).toBe(NAME);
    expect(attribute(html, 'og:url" content')).toBe(
      `${PUBLIC}/viewer?userUuid=${owner.companyId}&uuid=${id}&variant=0&type=glb`,
    );
    expect((await get(local(attribute(html, 'og:image" content')))).headers.get('content-type')).toBe('image/jpeg');
    expect(JSON.parse(/application\/json">(.*)<\/script>/.exec(html)[1])).toEqual(
      await (await get(`/cdn/${id}/release.json`)).json(),
    );

    const loads = [...html.matchAll(/(?:preload"[^>]* href|src)="([^"]*)"/g)].map(([, path]) => path);
    expect(loads.length).toBeGreaterThan(5);
    for (const path of loads) expect([path, path[0], (await get(path)).status]).toEqual([path, '/', 200]);
  });

  it("answers oEmbed within the consumer's limits", async () => {
    const endpoint = local(attribute(await (await get(`/viewer?uuid=${id}`)).text(), 'oembed" href'));
    const answer = await (await get(endpoint)).json();
    expect(answer).toMatchObject({
      version: '1.0',
      type: 'rich',
      title: NAME,
      width: 640,
      height: 480,
      thumbnail_width: 1024,
    });
    expect(attribute(answer.html, 'allow')).toBe('xr-spatial-tracking; fullscreen');
    expect((await get(local(attribute(answer.html, 'src')))).status).toBe(200);
    const small = await (await get(`${endpoint}&maxwidth=320&maxheight=x`)).json();
    expect([small.width, small.height, small.thumbnail_url]).toEqual([320, 240, undefined]);
    const refused = await Promise.all(
      [`${endpoint}&format=xml`, '/viewer/oembed?url=nonsense', '/viewer/oembed', '/viewer/qr.svg'].map((path) =>
        get(path),
      ),
    );
    expect(refused.map(({ status }) => status)).toEqual([501, 404, 404, 404]);
  });

  it("is a clean page in the visitor's language for any model that is not published", async () => {
    for (const query of [
      '',
      `uuid=${randomUUID()}`,
      'uuid=%00&lang=constructor',
      `uuid=${id}&userUuid=${randomUUID()}`,
    ]) {
      const response = await get(`/viewer?${query}`, { 'accept-language': 'de-DE, tr-TR;q=0.8, en;q=0.5' });
      expect([response.status, await response.text()]).toEqual([
        404,
        expect.stringContaining('<h1>Bu model kullanılamıyor</h1>'),
      ]);
    }
    expect(await (await get('/viewer?lang=ar')).text()).toContain('<html lang="ar" dir="rtl">');
  });
});
