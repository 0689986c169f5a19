// Published models on a shop's own site, as its shoppers see them.
import { afterAll, beforeAll } from 'vitest';
import { writeGlb } from '../../src/pipeline/io';
import { launchBrowser, newPage } from './browser';
import { shopOwner } from './client';
import { animate } from './hard-models';
import { addTexture, modelOf, noise, quarters } from './models';
import { closeAfterTest } from './page';
import { startServer } from './server';
import { startShopSite, strictPolicy } from './shop-site';

const EVENTS = [
  'load',
  'complete',
  'error',
  'unavailable',
  'variantchange',
  'datachange',
  'annotation',
  'animation',
  'ar',
  'collection',
];
const slice = (value, more = {}) => ({ version: 1, value, ...more });

export const AGENTS = {
  iphone:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1',
  instagram:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 Instagram 358.0.0.33.95',
  google:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) GSA/345.0.699281584 Mobile/15E148 Safari/604.1',
  android:
    'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36',
  webview:
    'Mozilla/5.0 (Linux; Android 14; Pixel 8; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/131.0.0.0 Mobile Safari/537.36',
};

export async function editDocument(owner, id, change) {
  const { model, document } = (await owner.api('GET', `/model/${id}/scene`)).body;
  change(document, slice);
  const { status, body } = await owner.api('PUT', `/model/${id}/scene`, { revision: model.revision, document });
  if (status !== 200) throw new Error(body.message);
}

/** A metre wide, with an animation and a texture heavy enough to get a preview. Its second variant is blue. */
export async function publishCrate(owner, skuPrefix = 'CR') {
  const { document, material, node } = modelOf();
  material.setBaseColorTexture(
    await addTexture(document, (u, v) => quarters(u, v).map((level) => level + 35 * noise(u, v)), 256),
  );
  animate(document, node);
  const { id } = await owner.upload({ 'crate.glb': await writeGlb(document) }, { name: 'Crate & <b>lid' });
  await editDocument(owner, id, (scene) => {
    const annotations = slice({
      annotations: [{ uuid: 'front', title: '1', desc: 'Solid <i>oak', x: 0.2, y: 0.3, z: 0.125, facing: [0, 0, 1] }],
    });
    Object.assign(scene.variants[0].slices, {
      variant: slice({ variantName: 'Painted', sku: `${skuPrefix}-1` }),
      annotations,
    });
    const materials = slice({ materialEdits: { 0: { color: '#0000ff' } } }, { baked: true });
    scene.variants.push({
      index: 3,
      slices: {
        variant: slice({ variantName: 'Gök mavisi', sku: `${skuPrefix}-2`, swatch: '0000ff' }),
        materials,
        annotations,
      },
    });
  });
  await owner.publish(id);
  return id;
}

/** A server, a browser and a shop's site for one test file, with the crate published. */
export function setUpShoppers(prepareSettings = async () => ({})) {
  const shop = {
    server: undefined,
    browser: undefined,
    site: undefined,
    owner: undefined,
    id: '',

    release: async (id = shop.id) => (await fetch(`${shop.server.url}/cdn/${id}/release.json`)).json(),
    link: (query = '', id = shop.id) => `${shop.server.url}/viewer?userUuid=${shop.owner.companyId}&uuid=${id}${query}`,

    /** A page of the shop with the SDK, under a strict policy. */
    embed: (body = `<plinth-viewer model="${shop.id}"></plinth-viewer>`, options = {}) =>
      shop.site.page(`<script type="module" src="${shop.server.url}/sdk/plinth.js"></script>${body}`, {
        policy: strictPolicy(shop.server.url),
        ...options,
      }),

    /** A shopper's page. `page.sent` lists its analytics events, and `page.fetched` its other requests. */
    async shopper(options = {}) {
      const page = await newPage(shop.browser, {
        viewport: { width: 480, height: 400 },
        reducedMotion: 'reduce',
        locale: 'en-GB',
        ...options,
      });
      closeAfterTest(page);
      const fetched = [];
      const sent = [];
      page.on('request', (request) =>
        request.url().endsWith('/api/events') ? sent.push(request.postDataJSON()) : fetched.push(request.url()),
      );
      await page.addInitScript((types) => {
        window.viewerEvents = [];
        for (const type of types)
          document.addEventListener(
            type,
            ({ target, detail }) => target.localName === 'plinth-viewer' && window.viewerEvents.push({ type, detail }),
            true,
          );
      }, EVENTS);
      return Object.assign(page, { fetched, sent });
    },
  };
  beforeAll(async () => {
    [shop.server, shop.browser, shop.site] = await Promise.all([
      prepareSettings().then(startServer),
      launchBrowser(),
      startShopSite(),
    ]);
    shop.owner = await shopOwner(shop.server);
    shop.id = await publishCrate(shop.owner);
  });
  afterAll(() => Promise.all([shop.server.remove(), shop.browser.close(), shop.site.close()]));
  return shop;
}

/** Waits until the viewers in a frame have fired an event `times` times, and returns each event's detail. */
export async function waitForEvents(frame, type, times = 1) {
  const details = await frame.waitForFunction(
    ([wanted, count]) => {
      const events = window.viewerEvents?.filter((event) => event.type === wanted) ?? [];
      return events.length >= count && events.map(({ detail }) => detail);
    },
    [type, times],
    { polling: 50 },
  );
  return details.jsonValue();
}

export const callMethod = (viewer, method, ...values) =>
  viewer.evaluate((element, [name, given]) => element[name](...given), [method, values]);
export const readProperty = (viewer, property) => viewer.evaluate((element, name) => element[name], property);

/** The share of a picture's pixels that pass a test of their red, green and blue. */
export function shareOf({ data }, test) {
  let count = 0;
  for (let at = 0; at < data.length; at += 3) if (test(data[at], data[at + 1], data[at + 2])) count++;
  return (count * 3) / data.length;
}

export const isRed = (red, green, blue) => red > 120 && red > 2 * green && red > 2 * blue;
export const isBlue = (red, green, blue) => blue > 120 && blue > 2 * green && blue > 2 * red;
