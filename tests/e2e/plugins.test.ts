import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eventually, execute, settingsOf } from '../support/browser';
import { folderWith } from '../support/files';
import { ROOT } from '../support/server';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const ALL = JSON.parse(readFileSync(join(ROOT, 'plugins.json'), 'utf8')).plugins;
const REQUIRED_BY = { viewport: ['camera', 'poster'], editor: ['conversion', 'publishing'] };
const pluginsOn = (page) => page.evaluate(() => [...new Set(window.plinth.commands().map(({ plugin }) => plugin))]);

/** Serves other code in place of the built files whose name and content match. */
async function replaceChunk(page, name, content, body) {
  await page.route(name, async (route) => {
    const response = await route.fetch();
    await route.fulfill((await response.text()).includes(content) ? { response, body } : { response });
  });
}

it('reports a plugin that throws while loading, and one that throws while rendering, and the rest works', async () => {
  const { page } = await shops.openEditor();
  await replaceChunk(page, /assets\/history-.*\.js$/, 'canUndo', 'throw new Error("broken at load")');
  await replaceChunk(
    page,
    /assets\/Panel-.*\.js$/,
    'directIntensity',
    'export default () => { throw new Error("broken at render") }',
  );
  await page.reload();

  await eventually(page.getByRole('tabpanel', { name: 'Lighting & Environment' })).toContainText(
    /“lighting” stopped working.*broken at render/,
  );
  await page.getByRole('button', { name: '2 plugin problems' }).click();
  await eventually(
    page.getByLabel('2 plugin problems').getByText('The plugin “history” failed: broken at load'),
  ).toBeVisible();
  await page.getByRole('slider', { name: 'Field of view' }).fill('30');
  expect((await settingsOf(page)).fov).toBe(30);
  expect(await pluginsOn(page)).not.toContain('history');
});

it('loads a panel only when it is first shown', async () => {
  const { page } = await shops.openEditor();
  const panelsLoaded = () =>
    page.evaluate(
      () => performance.getEntriesByType('resource').filter(({ name }) => /Panel-.*\.js$/.test(name)).length,
    );
  await eventually(page.getByRole('slider', { name: 'Field of view' })).toBeVisible();
  await eventually(page.getByRole('slider', { name: 'Direct intensity' })).toBeVisible();
  await eventually(page.getByRole('textbox', { name: 'Name' })).toBeVisible();
  await eventually(page.getByRole('group', { name: 'Unit' })).toBeVisible();
  const before = await panelsLoaded();
  await page.getByRole('tab', { name: 'Shadows' }).click();
  await eventually.poll(panelsLoaded).toBe(before + 1);
});

it('loses only a plugin, and those that require it, when it is taken out of plugins.json', async () => {
  const { page, path } = await shops.openEditor();
  const everything = await pluginsOn(page);
  for (const removed of ALL) {
    const list = JSON.stringify({ plugins: ALL.filter((id) => id !== removed) });
    await shops.server.restart({ PLINTH_PLUGINS: join(folderWith({ 'plugins.json': list }), 'plugins.json') });
    page.faults.length = 0;
    const dependants = REQUIRED_BY[removed] ?? [];

    await page.goto(shops.server.url);
    await eventually(page.getByRole('tabpanel').getByRole('heading', { level: 1 })).toBeVisible();
    expect(await pluginsOn(page)).toEqual(everything.filter((id) => id !== removed && !dependants.includes(id)));
    const faults = dependants.map((id) =>
      expect.stringContaining(`"${id}" failed: it requires the plugin "${removed}"`),
    );
    expect(page.faults).toEqual(faults);
    if (removed === 'editor') continue;

    await execute(page, 'navigation.go', { path });
    expect(await execute(page, 'model.inspect')).toMatchObject({ name: 'Crate' });
    await eventually(page.locator('canvas')).toHaveCount(removed === 'viewport' ? 0 : 1);
    await eventually(page.locator(`[role=tab][data-panel=${removed}]`)).toHaveCount(0);
    expect(page.faults).toEqual(faults);
  }
  await shops.server.restart();
});
