import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'rolldown/utils';
import { describe, expect, it } from 'vitest';
import { difference, eventually, pixelsOf } from '../support/browser';
import { emulateOldSafari, MISSING } from '../support/old-safari';
import { press } from '../support/page';
import { ROOT } from '../support/server';
import { AGENTS, callMethod, isBlue, isRed, setUpShoppers, shareOf, waitForEvents } from '../support/viewer';

const shop = setUpShoppers();

async function pictureOf(page) {
  await page.goto(shop.embed(`<plinth-viewer model="${shop.id}" hide="all"></plinth-viewer>`));
  await waitForEvents(page, 'complete');
  return pixelsOf(page.locator('plinth-viewer'));
}

async function oldIphone(userAgent = AGENTS.iphone) {
  const page = await shop.shopper({ userAgent: userAgent.replaceAll(/18([_.])1/g, '15$10'), hasTouch: true });
  // It refuses the inline style, and the viewer goes on without.
  page.expectedFaults = /inline style/;
  await emulateOldSafari(page);
  return page;
}

describe('Safari on iOS 15, under a strict policy', () => {
  it.each(['sdk/plinth', 'sdk/page', 'sdk/shopify', 'engine/session', 'full-engine/full-session'])(
    'can read the syntax of %s.js',
    (name) => {
      const code = readFileSync(join(ROOT, `dist/${name}.js`), 'utf8');
      const [lowered, same] = ['ios15', 'esnext'].map((target) => transformSync('a.js', code, { target }).code);
      expect(lowered === same).toBe(true);
      expect(code.match(/\(\?<[=!]|static ?\{|:has\(/g)).toBeNull();
    },
  );

  it('shows the same picture as a new browser', async () => {
    expect(MISSING).toEqual(
      expect.arrayContaining(['Object.hasOwn', 'ShadowRoot.adoptedStyleSheets', 'DecompressionStream']),
    );
    const old = await pictureOf(await oldIphone());
    const recent = await pictureOf(await shop.shopper());
    expect(difference(old, recent)).toBeLessThan(0.3);
  });

  it('has the choices, the annotations, the rulers and the animation', async () => {
    const page = await oldIphone();
    await page.goto(shop.embed());
    await waitForEvents(page, 'complete');
    await page.getByRole('radio', { name: 'Gök mavisi' }).tap();
    await waitForEvents(page, 'complete', 2);
    expect(shareOf(await pixelsOf(page.locator('plinth-viewer')), isBlue)).toBeGreaterThan(0.02);
    await press(page, 'Dimensions');
    await eventually(page.getByText('100 cm')).toBeVisible();
    await callMethod(page.locator('plinth-viewer'), 'showAnnotation', 0);
    await press(page, 'Play the animation');
    expect(await waitForEvents(page, 'animation')).toMatchObject([{ playing: true }]);
  });

  it('has the poster, the choices and Quick Look without WebGL 2', async () => {
    const page = await oldIphone();
    page.expectedFaults = /inline style|WebGL/;
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(shop.embed());
    const share = async (test) => shareOf(await pixelsOf(page.locator('plinth-viewer')), test);
    await eventually.poll(() => share(isRed)).toBeGreaterThan(0.02);
    await page.getByRole('radio', { name: 'Gök mavisi' }).tap();
    await eventually.poll(() => share(isBlue)).toBeGreaterThan(0.02);
    const { ios } = (await shop.release()).variants[1].parts;
    const download = page.waitForRequest(new RegExp(ios.file));
    await press(page, 'View in your space');
    await download;
    await eventually.poll(() => page.sent).toMatchObject([{ type: 'ar', variant: 3 }]);
  });

  it("says how to leave an app's own browser, though it has no dialogs", async () => {
    const page = await oldIphone(AGENTS.instagram);
    await page.goto(shop.embed());
    await press(page, 'View in your space');
    await eventually(page.getByRole('dialog')).toContainText('Safari');
    await press(page, 'Close');
    await eventually(page.getByRole('dialog')).toBeHidden();
  });
});

it('gives a browser without AVIF the full textures in another format', async () => {
  const page = await shop.shopper();
  await page.route(/\.avif$/, (route) => route.abort());
  await page.addInitScript(() => {
    const decode = createImageBitmap;
    window.createImageBitmap = async (blob, options) =>
      (await blob.text()).includes('ftypavif') ? Promise.reject(new Error('Unreadable')) : decode(blob, options);
  });
  expect(difference(await pictureOf(page), await pictureOf(await shop.shopper()))).toBeLessThan(0.3);
  const [{ file }] = (await shop.release()).variants[0].parts.textures;
  expect(page.fetched.filter((url) => url.includes(file))).toEqual([expect.stringMatching(/\.avif\.fallback$/)]);
});
