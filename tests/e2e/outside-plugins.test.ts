import { describe, expect, it } from 'vitest';
import { faultsOf } from '../support/accessibility';
import { eventually, execute, fillSignIn, runFromPalette, settingsOf } from '../support/browser';
import { shopOwner } from '../support/client';
import { canvasPixels, fetchModel, publishFromEditor } from '../support/editing';
import { setUpPluginFolder } from '../support/outside-plugins';
import { visit } from '../support/published';
import { setUpShops } from '../support/shop';

const folder = setUpPluginFolder();

/** Each of these works only with the workbench's own instance: its theme, its reactions, its classes. */
const SHARING = {
  'index.ts': `import { defineAction, definePlugin, VIEWPORT } from 'plinth/plugin';
    const probe = defineAction({ id: 'sharing.probe', async run(_, get) {
      const [{ isObservable }, { Scene }] = await Promise.all([import('mobx'), import('three')]);
      return [isObservable(get(VIEWPORT)), get(VIEWPORT).stage.scene instanceof Scene];
    } });
    export default definePlugin({ id: 'sharing', commands: [probe], strings: { en: { 'sharing.title': 'Shared page' } },
      routes: [{ path: '/shared', access: [], title: 'sharing.title', page: () => import('./Page') }] });`,
  'Page.tsx': `import { makeStyles, Rating, useFluent } from '@fluentui/react-components'; import { useState } from 'react';
    const useStyles = makeStyles({ page: { paddingLeft: '7px' } });
    export default function Page() {
      const [stars, setStars] = useState(1);
      return <main className={useStyles().page}><Rating onChange={(_, { value }) => setStars(value)} />{stars} {useFluent().dir}</main>;
    }`,
};

const shops = setUpShops(async () => {
  await Promise.all([
    folder.example('measuring-tape'),
    folder.example('starter'),
    folder.build('sharing', SHARING),
    folder.build('malformed', { 'index.ts': `export default { id: 'malformed', keys: [{ key: 'x' }] };` }),
    folder.build('future').then(() => folder.manifest('future', { api: '2.0' })),
  ]);
  return folder.listing('measuring-tape', 'starter', 'sharing', 'malformed', 'future');
});

const requestsOf = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .join(),
  );
const BROKEN_PLUGINS = /"(malformed|future)" failed/;

async function tapePixels(page) {
  const { data } = await canvasPixels(page);
  return data.filter((red, at) => at % 3 === 0 && Math.hypot(red - 0xe5, data[at + 1] - 0x19, data[at + 2] - 0x4b) < 3)
    .length;
}

const centimetres = (length) => `${Number((length * 100).toFixed(1))} cm`;

async function openEditor() {
  const { page } = await shops.openEditor({ viewport: { width: 1100, height: 600 }, reducedMotion: 'reduce' });
  return Object.assign(page, { expectedFaults: BROKEN_PLUGINS });
}

async function openPluginList() {
  const { page } = await shops.open('/plugins', { reducedMotion: 'reduce' });
  page.expectedFaults = BROKEN_PLUGINS;
  return { page, row: (name) => page.getByRole('listitem', { name, exact: true }) };
}

/** Measures between two points on the front of the crate. */
async function measure() {
  const page = await openEditor();
  await execute(page, 'panel.open', { panel: 'tape' });
  const panel = page.getByRole('tabpanel', { name: 'Tape' });
  await page.keyboard.press('Shift+M');
  await eventually(panel.getByRole('switch', { name: 'Measure by clicks' })).toBeChecked();

  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  for (const side of [0.4, 0.6]) await page.mouse.click(x + width * side, y + height / 2);
  const [from, to] = (await settingsOf(page)).tapePoints;
  const metres = Math.hypot(...from.map((value, axis) => value - to[axis]));
  await eventually.poll(() => tapePixels(page)).toBeGreaterThan(100);
  return { page, panel, from, to, metres };
}

describe('the measuring tape', () => {
  it('measures between two clicks, and follows a resize', async () => {
    const { page, panel, from, to, metres } = await measure();
    // The crate is 1 x 0.5 x 0.25 m, and both points are on its front.
    expect([from[2], to[2]]).toEqual([expect.closeTo(to[2], 4), expect.closeTo(0.125, 4)]);
    await eventually(panel.getByRole('definition')).toHaveText([centimetres(metres)]);
    await execute(page, 'transform.resize', { width: 2 });
    await eventually(panel.getByRole('definition')).toHaveText([centimetres(2 * metres)]);
  });

  it('keeps its data while it is switched off', async () => {
    const { page, metres } = await measure();
    await runFromPalette(page, 'Switch a plugin off', 'tape');
    await eventually(page.getByRole('tab', { name: 'Tape' })).toHaveCount(0);
    await eventually.poll(() => tapePixels(page)).toBe(0);
    await execute(page, 'model.save');

    await page.reload();
    expect(await settingsOf(page)).not.toHaveProperty('tapePoints');
    await expect(execute(page, 'tape.clear')).rejects.toThrow('There is no command');
    expect(await execute(page, 'plugins.switchOn', { plugin: 'tape' })).toBe('running');
    await execute(page, 'appearance.language', { language: 'tr' });
    await execute(page, 'panel.open', { panel: 'tape' });
    await eventually(page.getByRole('tabpanel', { name: 'Metre' }).getByRole('definition')).toHaveText([
      centimetres(metres).replace('.', ','),
    ]);
  });

  it('stops and starts with the viewport that it requires, under an open model', async () => {
    const { page } = await measure();
    const commands = () => page.evaluate(() => window.plinth.commands().map(({ id }) => id));
    const before = await commands();
    await execute(page, 'plugins.switchOff', { plugin: 'viewport' });
    await eventually(page.locator('canvas')).toHaveCount(0);
    expect(await commands()).not.toContain('tape.mark');
    await execute(page, 'plugins.switchOn', { plugin: 'viewport' });
    expect(await commands()).toEqual(before);
    await eventually.poll(() => tapePixels(page)).toBeGreaterThan(100);
  });
});

describe('an outside plugin', () => {
  it("shares the workbench's MobX and three.js", async () => {
    const page = await openEditor();
    expect(await execute(page, 'sharing.probe')).toEqual([true, true]);
  });

  it("shares the workbench's React, and Fluent's direction", async () => {
    const { page } = await openPluginList();
    await execute(page, 'appearance.language', { language: 'ar' });
    await page.goto(`${shops.server.url}/shared`);
    await page.getByRole('radio').nth(3).click();
    await eventually(page.getByRole('main')).toHaveText('4 rtl');
    await eventually(page.getByRole('main')).toHaveCSS('padding-right', '7px');
  });

  it('changes the published files, and no visitor loads its code', async () => {
    const page = await openEditor();
    await execute(page, 'panel.open', { panel: 'starter.credit' });
    await page.getByRole('textbox', { name: 'Credit line' }).fill('© A shop');
    await page.keyboard.press('Enter');
    const { viewerUrl, files } = await publishFromEditor(page);
    expect((await fetchModel(files.web)).getRoot().getAsset().copyright).toBe('© A shop');
    expect(await requestsOf(await visit(shops.browser, viewerUrl))).not.toContain('/assets/plugins/');
  });

  it('is loaded only after signing in', async () => {
    const { email } = await shopOwner(shops.server);
    const page = await shops.signedOut('/plugins', { reducedMotion: 'reduce' });
    page.expectedFaults = BROKEN_PLUGINS;
    await eventually(page.getByLabel('Email')).toBeVisible();
    expect(await requestsOf(page)).not.toMatch(/\/assets\/(plugins\/|outside-sources|fluent|zod)/);
    await fillSignIn(page, email);
    await eventually(page.getByRole('listitem', { name: 'starter', exact: true })).toContainText('Running');
  });
});

describe('the list of plugins', () => {
  it('shows the title, description and state of each, and why one failed', async () => {
    const { row } = await openPluginList();
    await eventually(row('viewport')).toContainText(/^3D view.*Shows the open model as shoppers will see it\./);
    await eventually(row('starter').getByRole('heading')).toHaveText('Starter');
    await eventually(row('tape')).toContainText(/^Measuring tape.*Measures between two points on a product\./);
    await eventually(row('starter')).toContainText(
      /0\.1\.0RunningLoaded in \d+ ms.*Commands 2.*Bake steps 1Audit rules 1/,
    );
    await eventually(row('future')).toContainText(/Failed.*written for plugin API 2\.0/);
    await eventually(row('malformed')).toContainText(/Failed.*keys\.0\.command/);
  });

  it('pauses a plugin while one that it requires is off', async () => {
    const { page, row } = await openPluginList();
    await row('viewport').getByRole('switch').click();
    await eventually(row('tape')).toContainText(/Paused.*when you switch on 3D view/);
    await row('tape').locator('summary').click();
    await eventually(row('tape').getByText('Measure by clicks')).toBeVisible();
    expect(await faultsOf(page)).toEqual([]);
  });

  it('stops counting a failed plugin as a problem once it is off', async () => {
    const { page, row } = await openPluginList();
    await row('future').getByRole('switch').click();
    await eventually(page.getByRole('button', { name: '1 plugin problem' })).toBeVisible();
  });

  it('refuses to switch off an essential plugin', async () => {
    const { page } = await openPluginList();
    await expect(execute(page, 'plugins.switchOff', { plugin: 'auth' })).rejects.toThrow('cannot do without');
  });

  it('is shown when the editor is switched off under an open model', async () => {
    const page = await openEditor();
    await execute(page, 'plugins.switchOff', { plugin: 'editor' });
    await eventually(page).toHaveURL(/\/plugins$/);
  });
});
