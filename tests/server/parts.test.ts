import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { withSmoothNormals } from '../../src/pipeline/geometry/smooth-normals';
import { writeGlb } from '../../src/pipeline/io';
import { shopOwner } from '../support/client';
import { SEEDED } from '../support/files';
import { addTexture, modelOf, noise, quarters, sheet } from '../support/models';
import { startServer } from '../support/server';

let server;
let owner;
let id;
let parts;
beforeAll(async () => {
  server = await startServer();
  owner = await shopOwner(server);
  const { document, material } = modelOf(
    withSmoothNormals(
      sheet(70, (u, v) => 0.03 * Math.sin(u * 20) * Math.sin(v * 17)),
      90,
    ),
  );
  material.setBaseColorTexture(
    await addTexture(document, (u, v) => quarters(u, v).map((level) => level + 30 * noise(u, v)), 256),
  );
  ({ id } = await owner.upload({ 'drape.glb': await writeGlb(document) }));
  await owner.publish(id);
  [{ parts }] = (await (await fetch(`${server.url}/cdn/${id}/release.json`)).json()).variants;
});
afterAll(() => server.remove());

/** The bytes as they are on the wire, which `fetch` would decode. */
const wire = (path, headers = {}) =>
  new Promise((resolve) =>
    get(server.url + path, { headers }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await buffer(response) }),
    ),
  );
const part = ({ file }, headers?) => wire(`/cdn/${owner.companyId}/${id}/parts/${file}`, headers);

describe("a release's parts", () => {
  it('join into one valid GLB, which is not stored a second time', async () => {
    const { body } = await part(parts.web);
    expect(body.length).toBe(parts.web.bytes);
    expect((await validateBytes(new Uint8Array(body))).issues.numErrors).toBe(0);
    for (const each of [parts.geometry, ...parts.textures]) expect(body.includes((await part(each)).body)).toBe(true);
    expect(server.storedFiles().filter((path) => path.endsWith(parts.web.file))).toEqual([]);
  });

  it('begin with a preview of the same scene, in a fraction of the bytes and in the same colours', async () => {
    const [preview, full] = await Promise.all(
      [parts.preview, parts].map(async ({ scene }) => JSON.parse((await part(scene)).body)),
    );
    expect([preview.nodes, preview.materials]).toEqual([full.nodes, full.materials]);
    expect(parts.preview.geometry.bytes).toBeLessThan(parts.geometry.bytes / 2);
    const image = sharp(Buffer.from(preview.images[0].uri.split(',')[1], 'base64'));
    const [red, green] = await image
      .extract({ left: 20, top: 20, width: 20, height: 20 })
      .resize(1, 1)
      .raw()
      .toBuffer();
    expect([red > 200, green < 70]).toEqual([true, true]);
  });

  it('give any range of their bytes, also across the joins', async () => {
    const { body: whole } = await part(parts.web);
    const place = fc.nat(whole.length - 1);
    await fc.assert(
      fc.property(place, place, async (a, b) => {
        const start = Math.min(a, b);
        const end = Math.max(a, b);
        const { status, headers, body } = await part(parts.web, { range: `bytes=${start}-${end}` });
        expect([status, headers['content-range']]).toEqual([206, `bytes ${start}-${end}/${whole.length}`]);
        expect(body.equals(whole.subarray(start, end + 1))).toBe(true);
      }),
      { ...SEEDED, numRuns: 25 },
    );
    expect((await part(parts.web, { range: 'bytes=-7' })).body).toEqual(whole.subarray(-7));
    expect((await part(parts.web, { range: `bytes=-${whole.length + 1}` })).body).toEqual(whole);
    expect((await part(parts.ios, { range: 'bytes=0-1' })).body.toString()).toBe('PK');
    expect((await part(parts.web, { range: `bytes=${whole.length}-` })).status).toBe(416);
    expect((await part(parts.web, { range: 'bytes=0-3', 'if-range': '"another"' })).status).toBe(200);
  });

  it('are sent in the best encoding that the browser takes, as the SDK is, and only once', async () => {
    for (const send of [(headers) => part(parts.geometry, headers), (headers) => wire('/sdk/plinth.js', headers)]) {
      const [plain, br, gzip] = await Promise.all(
        ['identity', 'gzip, br', 'gzip, br;q=0'].map((offer) => send({ 'accept-encoding': offer })),
      );
      expect([plain, br, gzip].map(({ headers }) => headers['content-encoding'])).toEqual([undefined, 'br', 'gzip']);
      expect([brotliDecompressSync(br.body).equals(plain.body), gunzipSync(gzip.body).equals(plain.body)]).toEqual([
        true,
        true,
      ]);
      expect(br.headers.vary).toMatch(/accept-encoding/i);
      expect((await send({ 'accept-encoding': 'br', 'if-none-match': br.headers.etag })).status).toBe(304);
    }
  });
});
