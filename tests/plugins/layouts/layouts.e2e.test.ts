import { expect, it } from 'vitest';
import { eventually, execute, runFromPalette } from '../../support/browser';
import { tabStacks } from '../../support/dock';
import { colleague, setPlan } from '../../support/identity';
import { expectText, pressKeys } from '../../support/page';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

const openEditor = () => shops.openEditor({ reducedMotion: 'reduce' });

async function openAsColleague(owner) {
  await setPlan(shops.server, owner, 'BUSINESS_MONTHLY');
  return shops.page(await colleague(shops.server, owner, 'MEMBER'), '/manage');
}

it('opens the built-in layouts by key, each on its own page', async () => {
  const { page } = await openEditor();
  await pressKeys(page, 'Control+j', '3');
  await eventually.poll(() => tabStacks(page)).toEqual(['viewport', 'audit annotations details', 'releases history']);
  await pressKeys(page, 'Control+j', '4');
  await eventually(page).toHaveURL(/manage$/);
  await eventually.poll(() => tabStacks(page)).toEqual(['library analytics', 'upload']);
  await runFromPalette(page, 'layout materials');
  await eventually(page).toHaveURL(/editor/);
  await eventually(page.getByRole('button', { name: 'Layout: Materials' })).toBeVisible();
});

it('refuses an editor layout while no model is open', async () => {
  const { page } = await shops.open('/manage');
  await expect(execute(page, 'layouts.open', { layout: 'review' })).rejects.toThrow('Open a model first');
});

it('shares a saved layout, which opens for a colleague who lacks one of its plugins', async () => {
  const { page, owner } = await openEditor();
  await execute(page, 'panel.open', { panel: 'shadows' });
  await pressKeys(page, 'Control+j', 'l');
  await page.getByRole('textbox', { name: 'Name of the new layout' }).fill('Finishing <b>');
  await page.getByRole('checkbox', { name: 'Share with the company' }).check();
  await page.keyboard.press('Enter');
  await eventually(page.getByRole('listitem', { name: 'Finishing <b>' })).toContainText('Shared');
  await page.keyboard.press('Escape');

  const other = await openAsColleague(owner);
  await other.route('**/api/config', async (route) => {
    const config = await (await route.fetch()).json();
    await route.fulfill({ json: { ...config, plugins: config.plugins.filter((id) => id !== 'shadows') } });
  });
  await other.goto(page.url());
  // The message leaves by itself, so it is awaited from before it comes.
  await Promise.all([
    expectText(other, 'not available: shadows'),
    execute(other, 'layouts.open', { layout: 'finishing <b>' }),
  ]);
  await eventually
    .poll(() => tabStacks(other))
    .toEqual((await tabStacks(page)).map((stack) => stack.replace(' shadows', '')));
});

it("does not let a member delete a colleague's shared layout", async () => {
  const { page, owner } = await shops.open('/manage');
  await execute(page, 'layouts.save', { name: 'Finishing', shared: true });
  const other = await openAsColleague(owner);
  await execute(other, 'layouts.open', { layout: 'finishing' });
  await expect(execute(other, 'layouts.delete', { layout: 'finishing' })).rejects.toThrow('You have saved no layout');
});
