import { beforeAll, describe, expect, it } from 'vitest';
import { faultsOf } from '../support/accessibility';
import { eventually, execute, pixelsOf, runFromPalette, settingsOf, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { canvasPixels } from '../support/editing';
import { emulateOldSafari } from '../support/old-safari';
import { setUpPluginFolder } from '../support/outside-plugins';
import { button, closeAfterTest, press } from '../support/page';
import { strictPolicy } from '../support/shop-site';
import { modelWithSkus } from '../support/shopify/merchant';
import {
  callMethod,
  editDocument,
  isRed,
  publishCrate,
  readProperty,
  setUpShoppers,
  shareOf,
  waitForEvents,
} from '../support/viewer';

const folder = setUpPluginFolder();

/** A magenta ball, of classes and a shader that the usual engine lacks. `fault` says where it should fail. */
const BALL = {
  'model.ts': `import { defineSlice } from 'plinth/plugin'; import { z } from 'zod';
    export const ball = defineSlice({ key: 'ball', scope: 'variant', public: ['radius', 'fault'],
      schema: z.object({ radius: z.number(), fault: z.string() }), defaults: { radius: 0, fault: '' } });`,
  'effect.ts': `import { defineEffect } from 'plinth/plugin'; import { Mesh, MeshLambertMaterial, SphereGeometry } from 'three';
    const fail = () => { throw new Error('out of air'); };
    export default defineEffect((stage) => {
      const mesh = new Mesh(new SphereGeometry(), new MeshLambertMaterial({ color: 0, emissive: 0xff00ff }));
      stage.scene.add(mesh);
      return {
        update({ radius, fault }) {
          mesh.scale.setScalar(radius);
          if (fault === 'update') fail();
          if (fault === 'listener') stage.addEventListener('frame', fail);
          if (fault === 'render') mesh.onBeforeRender = fail;
        },
        dispose: () => void mesh.removeFromParent(),
      };
    });`,
  'viewer.ts': `import { defineViewer } from 'plinth/plugin'; import effect from './effect';
    export default defineViewer({ slice: 'ball', effect,
      button: { title: 'Ball', icon: 'M4 4h16', panel() { throw new Error('out of air'); } } });`,
  'index.ts': `import { ball } from './model';
    export default { id: 'ball', slices: [ball], effects: [{ slice: ball, load: () => import('./effect') }] };`,
};

const shop = setUpShoppers(async () => {
  await Promise.all([folder.example('care-label'), folder.build('ball', BALL)]);
  return folder.listing('care-label', 'ball');
});

const ADVICE = 'Keep it <b>dry</b> & {{cool}}';
const LABELS = [
  { cleaning: 'wipe', advice: ADVICE },
  { cleaning: 'dry-clean', advice: '' },
];
const isMagenta = (red, green, blue) => red > 150 && blue > 150 && green < 80;
const viewerOf = (page) => page.locator('plinth-viewer');
const share = async (page, test) => shareOf(await pixelsOf(viewerOf(page)), test);

/** The crate, with a slice for each of its two variants. */
async function crateWith(key, values) {
  const id = await publishCrate(shop.owner, key);
  await editDocument(shop.owner, id, ({ variants }, slice) => {
    for (const [at, value] of values.entries()) variants[at].slices[key] = slice(value);
  });
  await shop.owner.publish(id);
  return id;
}

async function openShop(id, { lang, attributes = '', prepare } = {}) {
  const page = await shop.shopper();
  await prepare?.(page);
  await page.goto(shop.embed(`<plinth-viewer model="${id}" ${attributes}></plinth-viewer>`, { lang }));
  await waitForEvents(page, 'complete');
  return page;
}

async function openEditor(id) {
  const options = { viewport: { width: 1100, height: 600 }, reducedMotion: 'reduce' };
  const page = await signedInPage(shop.browser, shop.server, shop.owner, `/editor/glb/${id}/0/false`, options);
  await execute(closeAfterTest(page), 'model.inspect');
  return page;
}

let labelled;
let withBall;
beforeAll(async () => {
  labelled = await crateWith('care-label', [{ ...LABELS[0], staffNote: 'Our margin' }, LABELS[1]]);
  withBall = await crateWith('ball', [{ radius: 0.3 }]);
});

describe('the care label', () => {
  it("has translated choices in the staff's panel and prompts", async () => {
    const page = await openEditor(labelled);
    await execute(page, 'panel.open', { panel: 'care-label' });
    await runFromPalette(page, 'Set the care label', 'Cleaning', 'Wash by hand');
    await eventually(page.getByRole('combobox', { name: 'Cleaning' })).toHaveText('Wash by hand');
    await execute(page, 'appearance.language', { language: 'tr' });
    await eventually(page.getByRole('combobox', { name: 'Temizlik' })).toHaveText('Elde yıkayın');
    await execute(page, 'appearance.language', { language: 'en' });
  });

  it("has a company's policy, which blocks Publish before the click, and columns in the library", async () => {
    const owner = await shopOwner(shop.server);
    const id = await modelWithSkus(owner, 'Crate', ['OAK', 'ASH', 'ELM']);
    const page = closeAfterTest(
      await signedInPage(shop.browser, shop.server, owner, '/plugins', {
        viewport: { width: 1200, height: 600 },
        reducedMotion: 'reduce',
      }),
    );
    await page.getByRole('textbox', { name: 'Standard advice' }).fill('Keep it dry');
    await page.getByRole('switch', { name: 'Require a label to publish' }).click();
    await eventually(page.getByRole('switch', { name: 'Require a label to publish' })).toBeChecked();

    await page.goto(`${shop.server.url}/editor/glb/${id}/0/false`);
    await execute(page, 'model.inspect');
    await execute(page, 'care-label.useStandard');
    await execute(page, 'care-label.sign');
    expect(await settingsOf(page)).toMatchObject({ advice: 'Keep it dry', staffNote: '✓ Test User' });
    await execute(page, 'publishing.start');
    const dialog = page.getByRole('dialog');
    await eventually(dialog).toContainText(
      'Blocks Publish: Care label requiredShoppers are not told how to clean OAK.',
    );
    await eventually(dialog.getByRole('button', { name: 'Publish' })).toBeDisabled();
    await execute(page, 'care-label.set', { cleaning: 'wipe' });
    await eventually(dialog.getByText('Blocked', { exact: true })).toHaveCount(2);
    await eventually(dialog.getByText('Blocks Publish')).toHaveCount(1);
    await press(dialog, 'Only the one on screen');
    await dialog.getByRole('button', { name: 'Publish' }).click();
    await eventually(dialog).toContainText('successfully published');

    await execute(page, 'publishing.close');
    await execute(page, 'navigation.go', { path: '/manage' });
    await execute(page, 'library.setView', { view: 'table' });
    await eventually(page.getByRole('table').getByText('Cleaning')).toBeVisible();
    await eventually(page.getByRole('row').last()).toContainText(/Wipe with a damp cloth.*Keep it dry/);
  });

  it("opens on a shop's page, follows the variant and the language, and publishes only public fields", async () => {
    const page = await openShop(labelled);
    expect(JSON.stringify(await shop.release(labelled))).not.toMatch(/margin|staffNote|publicSlices/);
    expect(await readProperty(viewerOf(page), 'data')).toEqual({ 'care-label': LABELS[0] });
    await press(page, 'Care label');
    await eventually(page.getByRole('dialog')).toHaveText(`Care labelCleaningWipe with a damp cloth${ADVICE}`);

    await callMethod(viewerOf(page), 'selectVariant', 3);
    await callMethod(viewerOf(page), 'setAttribute', 'lang', 'tr');
    await eventually(page.getByRole('dialog')).toHaveText('Bakım etiketiTemizlikYalnızca kuru temizleme');
    await callMethod(viewerOf(page), 'setAttribute', 'hide', 'care-label');
    await eventually(button(page, 'Bakım etiketi')).toBeHidden();
    expect(page.fetched.join()).not.toContain('full-session');

    await callMethod(viewerOf(page), 'setAttribute', 'model', shop.id);
    expect(await waitForEvents(page, 'datachange', 3)).toEqual([...LABELS.map((each) => ({ 'care-label': each })), {}]);
  });

  it('is in Arabic in an iframe, which tells the page its data', async () => {
    const page = await shop.shopper();
    await page.addInitScript(() =>
      addEventListener('message', ({ data }) => data.plinth === 'datachange' && (window.told = data.detail)),
    );
    const iframe = `<iframe title="Crate" width="480" height="400" src="${shop.link('&lang=ar', labelled)}"></iframe>`;
    await page.goto(shop.site.page(iframe, { policy: strictPolicy(shop.server.url) }));
    const frame = page.frameLocator('iframe');
    await press(frame, 'ملصق العناية');
    await eventually(frame.getByRole('definition')).toHaveText('يُمسح بقطعة قماش مبللة');
    await eventually(frame.getByRole('dialog')).toHaveCSS('direction', 'rtl');
    await eventually.poll(() => page.evaluate(() => window.told)).toEqual({ 'care-label': LABELS[0] });
  });

  it('passes an accessibility audit on the viewer page', async () => {
    const page = await shop.shopper();
    await page.goto(shop.link('', labelled));
    await press(page, 'Care label');
    expect(await faultsOf(page)).toEqual([]);
  });

  it('opens on Safari 15 without WebGL', async () => {
    const page = await shop.shopper();
    page.expectedFaults = /inline style|WebGL/;
    await emulateOldSafari(page);
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(shop.embed(`<plinth-viewer model="${labelled}"></plinth-viewer>`));
    await press(page, 'Care label');
    await eventually(page.getByRole('dialog')).toContainText('Wipe with a damp cloth');
    expect(await waitForEvents(page, 'datachange')).toEqual([{ 'care-label': LABELS[0] }]);
  });
});

it('fetches no code of a plugin for a product that does not use it', async () => {
  const page = await openShop(shop.id);
  expect(page.fetched.join()).not.toMatch(/\/sdk\/plugins\/|full-session/);
  expect(await readProperty(viewerOf(page), 'data')).toEqual({});
});

describe('an effect', () => {
  it('shows in the editor, and in the viewer on the variants that have it', async () => {
    const editor = await openEditor(withBall);
    await eventually.poll(async () => shareOf(await canvasPixels(editor), isMagenta)).toBeGreaterThan(0.01);
    await editor.goto('about:blank');

    const page = await openShop(withBall);
    await eventually.poll(() => share(page, isMagenta)).toBeGreaterThan(0.01);
    await callMethod(viewerOf(page), 'selectVariant', 3);
    expect(await share(page, isMagenta)).toBeLessThan(0.005);
    await callMethod(viewerOf(page), 'selectVariant', 0);
    await eventually.poll(() => share(page, isMagenta)).toBeGreaterThan(0.01);
  });

  it('takes one engine on the viewer page', async () => {
    const page = await shop.shopper();
    await page.goto(shop.link('', withBall));
    await waitForEvents(page, 'complete');
    expect(page.fetched.filter((url) => url.includes('session-'))).toEqual([expect.stringContaining('full-session')]);
  });
});

describe('the 3D view', () => {
  async function expectToTurn(page) {
    await eventually.poll(() => share(page, isMagenta)).toBeLessThan(0.005);
    await callMethod(viewerOf(page), 'setCamera', { azimuth: 10 }, { animate: false });
    await eventually.poll(() => share(page, isRed)).toBeGreaterThan(0.02);
    expect(await waitForEvents(page, 'error', 0)).toEqual([]);
  }

  it.each(['update', 'listener', 'render'])('outlives an effect that fails in %s, and its panel', async (fault) => {
    const release = await shop.release(withBall);
    release.variants[0].data.ball.fault = fault;
    const headers = { 'access-control-allow-origin': '*' };
    const page = await openShop(withBall, {
      prepare: (own) => own.route('**/release.json', (route) => route.fulfill({ json: release, headers })),
    });
    page.expectedFaults = /out of air/;
    await eventually.poll(() => page.faults.join()).toContain('out of air');
    if (fault === 'render') await waitForEvents(page, 'complete', 2);
    await expectToTurn(page);
    await press(page, 'Ball');
    await eventually(button(page, 'Ball')).toBeHidden();
  });

  it.each([
    ["a plugin's code is damaged", '**/sdk/plugins/**'],
    ['the full engine is damaged', '**/full-session-*'],
  ])('shows when %s', async (_, address) => {
    const damaged = {
      body: 'export {',
      contentType: 'text/javascript',
      headers: { 'access-control-allow-origin': '*' },
    };
    const page = await openShop(withBall, { prepare: (own) => own.route(address, (route) => route.fulfill(damaged)) });
    page.expectedFaults = /Plinth plugin/;
    await expectToTurn(page);
  });

  it('shows without the data, the code and the events of plugins that were removed', async () => {
    const list = JSON.stringify({ plugins: ['*'], without: ['analytics'] });
    await shop.server.restart({ PLINTH_PLUGINS: folder.write('fewer.json', list) });
    const page = await openShop(labelled);
    await callMethod(viewerOf(page), 'addToCollection');
    await expectToTurn(page);
    expect(await readProperty(viewerOf(page), 'data')).toEqual({});
    expect([page.sent, page.fetched.filter((url) => url.includes('/sdk/plugins/'))]).toEqual([[], []]);
  });
});
