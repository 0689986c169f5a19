import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { build } from 'vite';
import { describe, expect, it } from 'vitest';
import { difference, eventually, pixelsOf } from '../support/browser';
import { folderWith, hasShared } from '../support/files';
import { productOf } from '../support/products';
import { ROOT } from '../support/server';
import {
  callMethod,
  editDocument,
  isBlue,
  isRed,
  readProperty,
  setUpShoppers,
  shareOf,
  waitForEvents,
} from '../support/viewer';

const shop = setUpShoppers();

async function openElement(html?, options?) {
  const page = await shop.shopper(options);
  await page.goto(shop.embed(html));
  await waitForEvents(page, 'complete');
  return { page, viewer: page.locator('plinth-viewer') };
}

describe('the element, on another origin under a strict policy', () => {
  it('shows the poster, then a preview in the right colours, then full quality', async () => {
    const page = await shop.shopper();
    const [{ parts }] = (await shop.release()).variants;
    const gates = {};
    for (const [name, pattern] of Object.entries({
      engine: '**/session-*.js',
      textures: `**/${parts.textures[0].file}`,
    })) {
      const opened = new Promise((open) => (gates[name] = open));
      await page.route(pattern, (route) => opened.then(() => route.continue()));
    }
    await page.goto(shop.embed(`<plinth-viewer model="${shop.id}" hide="all"></plinth-viewer>`), {
      waitUntil: 'commit',
    });
    const viewer = page.locator('plinth-viewer');
    await eventually(page.getByRole('img', { name: 'Crate & <b>lid' })).toHaveJSProperty('complete', true);
    const box = await viewer.boundingBox();
    const poster = await pixelsOf(viewer);
    gates.engine();
    await waitForEvents(page, 'load');
    const preview = await pixelsOf(viewer);
    await eventually(page.getByRole('progressbar')).toBeVisible();
    gates.textures();
    await waitForEvents(page, 'complete');
    const full = await pixelsOf(viewer);

    expect(await viewer.boundingBox()).toEqual(box);
    expect(shareOf(full, isRed)).toBeGreaterThan(0.02);
    expect(difference(poster, full)).toBeLessThan(5);
    expect(difference(preview, full)).toBeLessThan(2);
    expect(difference(preview, full)).toBeGreaterThan(0);
  });

  it('takes a camera before it has loaded, and keeps it through variants that fetch only what differs', async () => {
    const page = await shop.shopper();
    await page.goto(shop.embed());
    const viewer = page.locator('plinth-viewer');
    await callMethod(viewer, 'setCamera', { azimuth: -20, elevation: 10 }, { animate: false });
    await waitForEvents(page, 'complete');
    const camera = await readProperty(viewer, 'camera');
    const before = page.fetched.length;
    expect(camera).toMatchObject({ azimuth: -20, elevation: 10 });

    await page.getByRole('radio', { name: 'Gök mavisi' }).check();
    await waitForEvents(page, 'complete', 2);
    expect(await waitForEvents(page, 'variantchange')).toEqual([
      { index: 3, name: 'Gök mavisi', sku: 'CR-2', size: [1, 0.5, 0.25] },
    ]);
    const blue = await pixelsOf(viewer);
    expect([shareOf(blue, isRed) < 0.002, shareOf(blue, isBlue) > 0.02]).toEqual([true, true]);
    await callMethod(viewer, 'selectVariant', 'cr-1');
    await viewer.evaluate((element) => (element.variant = 'GÖK MAVISI'));
    await waitForEvents(page, 'variantchange', 3);
    expect(await readProperty(viewer, 'camera')).toEqual(camera);
    const { parts } = (await shop.release()).variants[1];
    expect(
      page.fetched
        .slice(before)
        .filter((url) => !url.endsWith('.webp'))
        .map((url) => url.split('/').at(-1)),
    ).toEqual([parts.scene.file]);
  });

  it('refuses an unknown variant and an impossible camera', async () => {
    const { viewer } = await openElement();
    await expect(callMethod(viewer, 'selectVariant', 'Teak')).rejects.toThrow('There is no variant "Teak"');
    await expect(callMethod(viewer, 'setCamera', { distance: -1 })).rejects.toThrow('above zero');
  });

  it.each(['variant="1"', 'sku="CR-9"', 'variant="0" sku="CR-9"'])('shows no other product for %s', async (asked) => {
    const page = await shop.shopper();
    await page.goto(shop.embed(`<plinth-viewer model="${shop.id}" ${asked}></plinth-viewer>`));
    expect(await waitForEvents(page, 'error')).toMatchObject([{ reason: 'unknown-variant' }]);
    await eventually(page.getByRole('alert')).toHaveText('This product has no 3D view.', { useInnerText: true });
    expect([page.fetched.filter((url) => url.includes('/parts/')), page.sent]).toEqual([[], []]);

    await callMethod(page.locator('plinth-viewer'), 'selectVariant', 'CR-2');
    await waitForEvents(page, 'complete');
    await eventually(page.getByRole('radio', { name: 'Gök mavisi' })).toBeChecked();
  });

  it('turns to an annotation, and hides its text when the camera is reset', async () => {
    const { page, viewer } = await openElement();
    await callMethod(viewer, 'setCamera', { azimuth: -20, elevation: 10 }, { animate: false });
    await page.getByRole('button', { name: '1: Solid <i>oak' }).click();
    expect(await waitForEvents(page, 'annotation')).toEqual([{ id: 'front', title: '1', text: 'Solid <i>oak' }]);
    expect((await readProperty(viewer, 'camera')).target).toEqual([0.2, 0.3, 0.125]);
    await callMethod(viewer, 'resetCamera');
    await eventually(page.getByText('Solid <i>oak')).toBeHidden();
  });

  it('shows the dimensions', async () => {
    const { page } = await openElement();
    await page.getByRole('button', { name: 'Dimensions' }).click();
    await eventually(page.getByRole('img', { name: 'Width 100 cm' })).toBeVisible();
  });

  it('plays the animation, through a change of variant too, and pauses it', async () => {
    const { page, viewer } = await openElement();
    await page.getByRole('button', { name: 'Play the animation' }).click();
    await page.getByRole('button', { name: 'Pause the animation' }).waitFor();
    await callMethod(viewer, 'selectVariant', 3);
    expect(await readProperty(viewer, 'playing')).toBe(true);
    await callMethod(viewer, 'pause');
    expect(await waitForEvents(page, 'animation', 2)).toEqual(
      [true, false].map((playing) => ({ name: 'Lift', playing })),
    );
  });

  it('records one view and one save to the collection, without cookies', async () => {
    const { page, viewer } = await openElement();
    await page.getByRole('radio', { name: 'Gök mavisi' }).check();
    await waitForEvents(page, 'complete', 2);
    await callMethod(viewer, 'addToCollection');
    await callMethod(viewer, 'addToCollection');
    await eventually(page.getByRole('button', { name: 'Save to collection' })).toHaveAttribute('aria-pressed', 'true');
    const visit = { model: shop.id, source: 'sdk', device: 'desktop', site: '127.0.0.1' };
    await eventually
      .poll(() => page.sent)
      .toEqual([
        { ...visit, type: 'view', variant: 0 },
        { ...visit, type: 'collection', variant: 3 },
      ]);
    expect(await page.context().cookies()).toEqual([]);
  });

  it('takes a theme', async () => {
    const { page, viewer } = await openElement();
    await viewer.evaluate((element) => (element.theme = { backgroundColor: '#102030', arBadgeHight: '50px' }));
    await eventually.poll(async () => (await pixelsOf(viewer)).at(2, 150)).toEqual([16, 32, 48]);
    expect((await page.getByRole('button', { name: 'View in your space' }).boundingBox()).height).toBe(50);
  });

  async function openInTallPage() {
    const html = `<plinth-viewer model="${shop.id}" preview></plinth-viewer><div class="tall"></div>`;
    const { page, viewer } = await openElement(html, { hasTouch: true });
    const scene = page.getByRole('img', { name: 'Crate & <b>lid' });
    const start = await readProperty(viewer, 'camera');
    await page.mouse.move(100, 200);
    return { page, viewer, scene, start };
  }

  it('leaves the wheel and vertical swipes to the page, except in full screen', async () => {
    const { page, viewer, scene, start } = await openInTallPage();
    await page.mouse.wheel(0, 30);
    await page.waitForFunction(() => scrollY === 30);
    await eventually(scene).toHaveCSS('touch-action', 'pan-y');
    expect(await readProperty(viewer, 'camera')).toEqual(start);
    await page.getByRole('button', { name: 'Full screen' }).click();
    await eventually(scene).toHaveCSS('touch-action', 'none');
    await page.getByRole('button', { name: 'Exit full screen' }).click();
    await eventually(scene).toHaveCSS('touch-action', 'pan-y');
  });

  it('zooms with Ctrl and the wheel, turns by drag, and resets on Home', async () => {
    const { page, viewer, scene, start } = await openInTallPage();
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await eventually.poll(async () => (await readProperty(viewer, 'camera')).distance).toBeLessThan(start.distance);
    await page.mouse.down();
    await page.mouse.move(140, 200, { steps: 2 });
    await page.mouse.up();
    expect((await readProperty(viewer, 'camera')).azimuth).toBeLessThan(start.azimuth - 20);

    await scene.press('Home');
    expect(await readProperty(viewer, 'camera')).toEqual(start);
  });

  it('turns by arrow keys, and announces the side', async () => {
    const { page, scene } = await openInTallPage();
    for (let step = 0; step < 3; step++) await scene.press('ArrowRight');
    await eventually(page.getByRole('status')).toHaveText('View from the right');
  });

  it('records nothing as a preview', async () => {
    const { page, scene } = await openInTallPage();
    await scene.press('ArrowRight');
    await eventually(page.getByRole('status')).not.toBeEmpty();
    expect(page.sent).toEqual([]);
  });

  it('works inside React and Vue, also when they render before it is defined', async () => {
    const entry = `
      import { createElement, useState } from '${ROOT}/node_modules/react/index.js';
      import { createRoot } from '${ROOT}/node_modules/react-dom/client.js';
      import { createApp, h, ref } from '${ROOT}/node_modules/vue/dist/vue.runtime.esm-browser.prod.js';
      const model = '${shop.id}';
      function Product() {
        const [variant, setVariant] = useState('CR-1');
        const [shown, show] = useState('');
        const viewer = createElement('plinth-viewer', { model, variant, oncomplete: () => setVariant('CR-2'), onvariantchange: ({ detail }) => show(detail.name) });
        return createElement('div', null, createElement('h2', null, 'React ' + shown), viewer);
      }
      const [variant, shown] = [ref(3), ref('')];
      createApp(() => [h('h2', 'Vue ' + shown.value), h('plinth-viewer', { model, variant: variant.value, '.theme': { backgroundColor: '#ff00ff' },
        onComplete: () => (variant.value = 0), onVariantchange: ({ detail }) => (shown.value = detail.name) })]).mount('#vue');
      import(/* @vite-ignore */ '${shop.server.url}/sdk/' + 'plinth.js').then(() => createRoot(document.querySelector('#react')).render(createElement(Product)));`;
    const root = folderWith({ 'app.js': entry });
    const { output } = await build({
      root,
      configFile: false,
      logLevel: 'silent',
      build: { write: false, minify: false, modulePreload: false, rolldownOptions: { input: join(root, 'app.js') } },
    });
    shop.site.add('/app.js', 'text/javascript', output[0].code);
    const page = await shop.shopper({ viewport: { width: 280, height: 600 } });
    await page.goto(
      shop.site.page('<div id="react"></div><div id="vue"></div><script type="module" src="/app.js"></script>'),
    );
    await eventually(page.getByRole('heading')).toHaveText(['React Gök mavisi', 'Vue Painted']);
    const react = await pixelsOf(page.locator('#react plinth-viewer'));
    const vue = await pixelsOf(page.locator('#vue plinth-viewer'));
    expect([shareOf(react, isRed) < 0.002, shareOf(vue, isRed) > 0.02, vue.at(2, 100)]).toEqual([
      true,
      true,
      [255, 0, 255],
    ]);
  });

  it('has its types served beside it', async () => {
    expect(await (await fetch(`${shop.server.url}/sdk/plinth.d.ts`)).text()).toBe(
      readFileSync(join(ROOT, 'src/viewer/api.ts'), 'utf8'),
    );
  });
});

describe('24 viewers far down a page', () => {
  async function openGrid() {
    const page = await shop.shopper({ viewport: { width: 600, height: 300 } });
    await page.addInitScript(() => {
      const { prototype } = WebGL2RenderingContext;
      const { drawElements } = prototype;
      window.gpu = { contexts: new Set(), draws: 0 };
      prototype.drawElements = function (...values) {
        window.gpu.contexts.add(this);
        window.gpu.draws++;
        return drawElements.apply(this, values);
      };
    });
    const viewers = Array.from(
      { length: 24 },
      (_, at) => `<plinth-viewer model="${shop.id}" variant="${(at % 2) * 3}" hide="all"></plinth-viewer>`,
    );
    await page.goto(shop.embed(`<div class="tall"></div><div class="grid">${viewers.join('')}</div>`), {
      waitUntil: 'networkidle',
    });
    return page;
  }

  it('load only the small loader until they near the screen', async () => {
    const page = await openGrid();
    expect(page.fetched.filter((url) => url.startsWith(shop.server.url))).toEqual([`${shop.server.url}/sdk/plinth.js`]);
    expect(readFileSync(join(ROOT, 'dist/sdk/plinth.js.gz')).length).toBeLessThan(8000);
  });

  it('share one context, and draw nothing at rest or off screen', async () => {
    const page = await openGrid();
    await page.evaluate(() => scrollTo(0, 3000));
    await waitForEvents(page, 'complete', 24);
    const all = page.locator('plinth-viewer');
    for (const azimuth of [10, 20]) await callMethod(all.nth(2), 'setCamera', { azimuth }, { animate: false });
    await callMethod(all.nth(5), 'setCamera', { azimuth: 0 }, { animate: false });
    const reds = [];
    for (const at of [0, 2, 5, 23]) reds.push(shareOf(await pixelsOf(all.nth(at)), isRed) > 0.02);
    expect(reds).toEqual([true, true, false, false]);

    const drawsOver = (ms) =>
      page.evaluate(async (wait) => {
        const { draws } = window.gpu;
        await new Promise((resolve) => setTimeout(resolve, wait));
        return window.gpu.draws - draws;
      }, ms);
    await eventually.poll(() => drawsOver(500)).toBe(0);
    await callMethod(all.first(), 'play');
    await eventually.poll(() => drawsOver(300)).toBeGreaterThan(0);
    await page.evaluate(() => scrollTo(0, 0));
    await eventually.poll(() => drawsOver(1000)).toBe(0);
    expect(await page.evaluate(() => window.gpu.contexts.size)).toBe(1);
  });
});

describe('when something fails', () => {
  it('says so plainly over the poster, and tries again when asked', async () => {
    const page = await shop.shopper();
    const [{ parts }] = (await shop.release()).variants;
    for (const { file } of [parts.geometry, parts.textures[0]])
      await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(shop.embed());
    await eventually(page.getByRole('alert')).toContainText('The 3D view could not be loaded.');
    await eventually.poll(async () => shareOf(await pixelsOf(page), isRed)).toBeGreaterThan(0.02);
    await page.unroute(`**/${parts.geometry.file}`);
    await page.getByRole('button', { name: 'Try again' }).click();
    await eventually(page.getByRole('alert')).toContainText('Some details could not be loaded.');
    await page.unroute(`**/${parts.textures[0].file}`);
    await page.getByRole('button', { name: 'Try again' }).click();
    await waitForEvents(page, 'complete');
    await eventually(page.getByRole('alert')).toBeHidden();
    expect((await waitForEvents(page, 'error', 2)).map(({ reason }) => reason)).toEqual(['failed', 'incomplete']);
    expect(page.sent).toHaveLength(1);
  });

  it('says that an unknown model is not available, and counts no view of it', async () => {
    const { page } = await openElement();
    await page.locator('plinth-viewer').evaluate((element) => (element.model = crypto.randomUUID()));
    await eventually(page.getByRole('alert')).toHaveText('This model is not available.', { useInnerText: true });
    expect((await waitForEvents(page, 'error')).map(({ reason }) => reason)).toEqual(['unavailable']);
    expect(page.sent).toHaveLength(1);
  });

  it('offers posters, variants and AR without WebGL', async () => {
    const page = await shop.shopper();
    page.expectedFaults = /Error creating WebGL context/;
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(shop.embed(undefined, { lang: 'tr' }));
    await eventually(page.getByRole('alert')).toContainText('Bu tarayıcı 3B gösteremiyor.');
    await page.getByRole('radio', { name: 'Gök mavisi' }).check();
    await eventually.poll(async () => shareOf(await pixelsOf(page), isRed)).toBeLessThan(0.002);
    await page.getByRole('button', { name: 'Odanızda görün' }).click();
    await eventually(page.getByRole('dialog').getByRole('img')).toHaveAttribute('src', /variant=3/);
  });

  it('recovers from a lost context, whether or not the browser restores it', async () => {
    const page = await shop.shopper();
    page.expectedFaults = /Context (Lost|Restored)/;
    await page.goto(shop.embed(`<plinth-viewer model="${shop.id}" hide="all"></plinth-viewer>`));
    await waitForEvents(page, 'complete');
    const viewer = page.locator('plinth-viewer');
    const poster = page.locator('[part=poster]');
    await callMethod(viewer, 'setCamera', { azimuth: -60 }, { animate: false });
    const before = await pixelsOf(viewer);
    await page.locator('canvas[aria-hidden]').evaluate((canvas) => {
      window.loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      canvas.addEventListener('webglcontextlost', () => setTimeout(() => window.loss.restoreContext()), { once: true });
      window.loss.loseContext();
      return new Promise((resolve) => canvas.addEventListener('webglcontextrestored', () => resolve()));
    });
    await eventually.poll(async () => difference(await pixelsOf(viewer), before)).toBeLessThan(0.05);

    await page.evaluate(() => window.loss.loseContext());
    await waitForEvents(page, 'complete', 2);
    await eventually(poster).toBeHidden();
    expect(shareOf(await pixelsOf(viewer), isRed)).toBeGreaterThan(0.02);
  });
});

describe('the viewer page', () => {
  async function openInArabic() {
    const page = await shop.shopper({ locale: 'ar-EG', viewport: { width: 390, height: 600 } });
    await page.goto(shop.link('&variant=CR-2&dimensions=1'));
    await waitForEvents(page, 'complete');
    return page;
  }

  it('runs from right to left in Arabic, and passes an accessibility audit', async () => {
    const page = await openInArabic();
    expect((await page.getByRole('button', { name: 'ملء الشاشة' }).boundingBox()).x).toBeLessThan(50);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'] }));
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });

  it("opens on the link's variant, counts its view, and fetches nothing twice", async () => {
    const page = await openInArabic();
    await eventually(page.getByRole('radio', { name: 'Gök mavisi' })).toBeChecked();
    await eventually.poll(() => page.sent).toMatchObject([{ type: 'view', source: 'page', variant: 3, site: '' }]);
    // What the page preloads is what the element then uses.
    expect(page.fetched).toEqual([...new Set(page.fetched)]);
  });

  it.skipIf(!hasShared)(
    'shows a real product by iframe and by SDK, and both are counted',
    { tags: 'long' },
    async () => {
      const { id } = await shop.owner.upload(productOf('variants-shoe').files);
      await editDocument(shop.owner, id, ({ variants }, slice) => {
        for (const { slices } of variants)
          slices.annotations = slice({
            annotations: [{ uuid: 'toe', title: '1', desc: 'Mesh upper', x: 0.1, y: 0.05, z: 0 }],
          });
      });
      await shop.owner.publish(id);
      const names = (await shop.release(id)).variants.map(({ name }) => name);
      const page = await shop.shopper({ viewport: { width: 400, height: 600 } });
      await page.addInitScript(() =>
        addEventListener('message', ({ data }) =>
          window.viewerEvents.push({ type: `frame ${data.plinth}`, detail: data.detail }),
        ),
      );
      await page.goto(
        shop.embed(
          `<iframe src="${shop.link('', id)}" width="400" height="300" allow="xr-spatial-tracking; fullscreen"></iframe><plinth-viewer model="${id}"></plinth-viewer>`,
        ),
      );
      await Promise.all([waitForEvents(page, 'complete'), waitForEvents(page, 'frame complete')]);
      const viewer = page.locator('plinth-viewer');
      const iframe = page.locator('iframe');
      const frame = page.frameLocator('iframe');
      const first = await pixelsOf(viewer);

      await callMethod(viewer, 'selectVariant', names[1]);
      await iframe.evaluate(
        ({ contentWindow }, name) => contentWindow.postMessage({ plinth: 'selectVariant', args: [name] }, '*'),
        names[1],
      );
      expect(await waitForEvents(page, 'frame variantchange')).toMatchObject([{ name: names[1] }]);
      await waitForEvents(page, 'frame complete', 2);
      expect(difference(await pixelsOf(viewer), first)).toBeGreaterThan(1);
      await eventually.poll(async () => difference(await pixelsOf(iframe), await pixelsOf(viewer))).toBeLessThan(0.5);

      await frame.getByRole('button', { name: '1: Mesh upper' }).click();
      await callMethod(viewer, 'showAnnotation', 'toe');
      for (const where of [frame, viewer]) await eventually(where.getByText('Mesh upper')).toBeVisible();
      await frame.getByRole('button', { name: 'Save to collection' }).click();
      const counts = async () => (await shop.owner.api('GET', `/searchModelBreakdown/${id}`)).body.variants;
      await eventually.poll(counts).toMatchObject([
        { variant: 0, count: 2 },
        { variant: 1, addedToCollection: 1 },
      ]);
      expect(page.sent.map(({ source, site }) => `${source} ${site}`).toSorted()).toEqual([
        'iframe 127.0.0.1',
        'iframe 127.0.0.1',
        'sdk 127.0.0.1',
      ]);
    },
  );
});
