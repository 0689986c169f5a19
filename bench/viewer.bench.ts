// The viewer beside model-viewer, on real products. It prints the tables of docs/figures.md.
// PRODUCTS is a pattern for the products' names: "." takes them all.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchBrowser, newPage } from '../tests/support/browser';
import { shopOwner } from '../tests/support/client';
import { folderWith, hasShared } from '../tests/support/files';
import { productNames, productOf } from '../tests/support/products';
import { ROOT, startServer } from '../tests/support/server';
import { startShopSite } from '../tests/support/shop-site';
import { show } from './load';
import { compare, ratiosOf, tablesOf } from './viewer/compare';
import { countTextures } from './viewer/memory';
import { addModelViewer, optimise } from './viewer/sides';

/** Every third in the alphabet's order, unless a pattern is given. */
const chosen = () =>
  productNames().filter((name, at) =>
    process.env.PRODUCTS ? new RegExp(process.env.PRODUCTS).test(name) : at % 3 === 0,
  );

describe.skipIf(!hasShared)('the viewer', () => {
  let server;
  let browser;
  let site;
  const ids = new Map();
  beforeAll(async () => {
    [server, browser, site] = await Promise.all([startServer(), launchBrowser(), startShopSite()]);
    addModelViewer(site);
    const owner = await shopOwner(server);
    const start = performance.now();
    for (const name of chosen()) {
      const { id } = await owner.upload(productOf(name).files);
      await owner.publish(id);
      ids.set(name, id);
    }
    const seconds = (performance.now() - start) / 1000 / ids.size;
    const megabytes = server.storedFiles().reduce((sum, path) => sum + statSync(path).size, 0) / 1e6 / ids.size;
    show(`A product takes ${seconds.toFixed(1)} s to upload and publish, and ${megabytes.toFixed(1)} MB to store.`);
  });
  afterAll(() => Promise.all([server.remove(), browser.close(), site.close()]));

  it('needs half of what model-viewer does for a first frame, and four fifths for full quality', async () => {
    const rows = [];
    for (const [name, id] of ids) {
      const glb = optimise(productOf(name).entry, join(folderWith(), 'model.glb'));
      rows.push(await compare({ browser, server, site }, name, id, glb));
    }
    const loader = readFileSync(join(ROOT, 'dist/sdk/plinth.js.gz')).length;
    show(`${tablesOf(rows)}\n\nThe loader is ${(loader / 1000).toFixed(1)} kB gzipped.`);
    const { firstBytes, firstMs, fullBytes, fullMs, frameMs } = ratiosOf(rows);
    expect.soft(Math.max(firstBytes, firstMs)).toBeLessThanOrEqual(0.5);
    expect.soft(Math.max(fullBytes, fullMs)).toBeLessThanOrEqual(0.8);
    expect.soft(frameMs).toBeLessThanOrEqual(1);
    expect.soft(rows.map(({ plinth }) => plinth.idleDraws)).toEqual(rows.map(() => 0));
    expect(loader).toBeLessThanOrEqual(8000);
  });

  it('keeps a page of 24 within one context and the texture budget', async () => {
    const page = await newPage(browser);
    await page.addInitScript(countTextures);
    await page.addInitScript(() => addEventListener('complete', () => (window.complete = (window.complete ?? 0) + 1)));
    const models = [...ids.values()];
    const viewers = Array.from(
      { length: 24 },
      (_, at) => `<plinth-viewer model="${models[at % models.length]}"></plinth-viewer>`,
    );
    await page.goto(
      site.page(
        `<script type="module" src="${server.url}/sdk/plinth.js"></script><div class="grid">${viewers.join('')}</div>`,
      ),
    );
    await page.waitForFunction(() => window.complete === 24, undefined, { timeout: 300_000, polling: 200 });
    const { contexts, peak } = await page.evaluate(() => ({
      contexts: window.gpu.contexts.size,
      peak: window.gpu.peak,
    }));
    show(
      `24 viewers of ${models.length} products: ${contexts} WebGL context, and at most ${(peak / 1e6).toFixed(0)} MB of textures.`,
    );
    expect(contexts).toBe(1);
    // The budget, then each viewer's own shadow and environment.
    expect(peak).toBeLessThan(256e6 + 24 * 3e6);
  });
});
