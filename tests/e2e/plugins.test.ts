import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, execute, settingsOf } from '../support/browser';
import { folderWith } from '../support/files';
import { ROOT } from '../support/server';
import { setUpShops } from '../support/shop';

const shops = setUpShops();
const ALL = JSON.parse(readFileSync(join(ROOT, 'plugins.json'), 'utf8')).plugins;
const requiredBy = (id) =>
  JSON.parse(
    /requires: (\[.*\])/
      .exec(readFileSync(join(ROOT, 'src/plugins', id, 'index.ts'), 'utf8'))?.[1]
      .replaceAll("'", '"') ?? '[]',
  );
const needs = (id, other) => requiredBy(id).some((required) => required === other || needs(required, other));
const pluginsOn = (page) => page.evaluate(() => [...new Set(window.plinth.commands().map(({ plugin }) => plugin))]);

/** Serves changed code in place of the built files whose name matches. */
async function changeChunk(page, name, change) {
  await page.route(name, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: change(await response.text()) });
  });
}

it('reports a plugin that throws while loading, and one that throws while rendering, and the rest works', async () => {
  const { page } = await shops.openEditor();
  page.expectedFaults = /broken at (load|render)/;
  await changeChunk(page, /assets\/plugins-.*\.js$/, (code) =>
    code.replace(/id:.history.(?=,commands:)/, 'id:(() => { throw new Error("broken at load") })()'),
  );
  await changeChunk(page, /assets\/Panel-.*\.js$/, (code) =>
    code.includes('directIntensity') ? 'export default () => { throw new Error("broken at render") }' : code,
  );
  await page.reload();
  for (const panel of ['camera', 'lighting']) await execute(page, 'panel.open', { panel });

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
  await eventually(page.getByRole('tabpanel').getByRole('progressbar')).toHaveCount(0);
  await eventually(page.getByRole('slider', { name: 'Roughness' })).toBeVisible();
  await eventually(page.getByRole('textbox', { name: 'Name' })).toBeVisible();
  await eventually(page.getByRole('combobox', { name: 'Unit' })).toBeVisible();
  const before = await panelsLoaded();
  await page.getByRole('tab', { name: 'Shadows' }).click();
  await eventually.poll(panelsLoaded).toBe(before + 1);
});

/**
 * Groups of plugins to remove together. A plugin that others require is removed by itself. The rest are laid out in a
 * square and removed by row and by column, so for any two there is a round that removes one and keeps the other.
 */
function removals() {
  const required = ALL.filter((id) => ALL.some((other) => needs(other, id)));
  const rest = ALL.filter((id) => !required.includes(id));
  const side = Math.ceil(Math.sqrt(rest.length));
  const lines = [(at) => at % side, (at) => Math.floor(at / side)].flatMap((lineOf) =>
    Array.from({ length: side }, (_, line) => rest.filter((__, at) => lineOf(at) === line)),
  );
  return [...required.map((id) => [id]), ...lines.filter((line) => line.length)];
}

const without = (removed) => ALL.filter((id) => !removed.includes(id));

async function openWithAllPlugins() {
  const { page, path } = await shops.openEditor({ viewport: { width: 700, height: 400 }, reducedMotion: 'reduce' });
  const everything = await pluginsOn(page);
  return { page, path, everything };
}

/** Loads the workbench again, and checks that it lacks only the removed plugins and those that require them. */
async function expectRemoved({ page, path, everything }, removed) {
  const plugins = without(removed);
  const dependants = plugins.filter((id) => removed.some((other) => needs(id, other)));
  const canEdit = plugins.includes('editor');

  await page.goto(shops.server.url + (canEdit ? path : ''));
  await eventually(page.getByRole('heading', { level: 1 })).toHaveText(canEdit ? 'Crate' : /Welcome/);
  if (canEdit) await execute(page, 'model.inspect');
  expect(await pluginsOn(page)).toEqual(everything.filter((id) => !removed.includes(id) && !dependants.includes(id)));
  await eventually(page.locator('canvas')).toHaveCount(canEdit && plugins.includes('viewport') ? 1 : 0);
  for (const id of removed) await eventually(page.locator(`[role=tab][data-panel=${id}]`)).toHaveCount(0);
  expect(page.faults.map((fault) => /"(\w+)" failed: it requires/.exec(fault)?.[1] ?? fault).toSorted()).toEqual(
    dependants.toSorted(),
  );
  page.faults.length = 0;
}

it.each([
  ['a plugin that others require', ['viewport']],
  ['several plugins', removals().at(-1)],
])('works without %s in plugins.json', async (_, removed) => {
  const editor = await openWithAllPlugins();
  const folder = folderWith({ 'plugins.json': JSON.stringify({ plugins: without(removed) }) });
  // The editor may still be loading a lazy chunk, which the restart would cut off.
  await editor.page.goto('about:blank');
  await shops.server.restart({ PLINTH_PLUGINS: join(folder, 'plugins.json') });
  onTestFinished(() => shops.server.restart());
  await expectRemoved(editor, removed);
});

it('loses only a plugin, and those that require it, whichever is removed', { tags: 'long' }, async () => {
  const editor = await openWithAllPlugins();
  const config = await (await fetch(`${shops.server.url}/api/config`)).json();
  for (const removed of removals()) {
    // Changing the server's response saves a restart for each round.
    const json = { ...config, plugins: without(removed) };
    await editor.page.route('**/api/config', (route) => route.fulfill({ json }), { times: 1 });
    await expectRemoved(editor, removed);
  }
});
