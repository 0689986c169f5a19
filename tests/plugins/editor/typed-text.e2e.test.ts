// Text that is still in a field counts as unsaved, and a refused value stays there.
import { expect, it } from 'vitest';
import { eventually, execute, settingsOf } from '../../support/browser';
import { publishFromEditor } from '../../support/editing';
import { expectText, press } from '../../support/page';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';
import { modelWithSkus } from '../../support/shopify/merchant';
import { modelAt } from '../../support/staff';

const shops = setUpShops();
const openShared = setUpSharedEditor(shops, { viewport: { width: 1100, height: 640 }, reducedMotion: 'reduce' });
const field = (page, name) => page.getByRole('textbox', { name, exact: true });

async function openEditor(panel) {
  const { page, owner, id } = await openShared({ panel });
  return { page, owner, model: modelAt(shops.server, owner, id) };
}

const asksToLeave = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

it('is in the status, the leave prompt and a publish', async () => {
  const { page, model } = await openEditor('variants');
  await field(page, 'SKU').fill('CR-9');
  await eventually(page.getByText('Unsaved changes', { exact: true })).toBeVisible();
  expect(await asksToLeave(page)).toBe(true);
  await publishFromEditor(page);
  expect([await model.live(), await asksToLeave(page)]).toEqual([['CR-9'], false]);
});

it('goes to the variant that it was typed for', async () => {
  const { page, model } = await openEditor('variants');
  await execute(page, 'variants.copy');
  await field(page, 'SKU').fill('SECOND');
  await execute(page, 'variants.show', { index: 0 });
  await eventually(field(page, 'SKU')).toHaveValue('');
  await execute(page, 'model.save');
  expect((await model.settings()).variantSettings.map(({ sku }) => sku)).toEqual(['', 'SECOND']);
});

it('comes back after its tab is closed', async () => {
  const { page, path } = await shops.openEditor({ viewport: { width: 900, height: 600 } });
  await field(page, 'Product URL').fill('shop.example/crate');
  await field(page, 'Alt text').fill('An oak crate');
  const tab = await page.context().newPage();
  await page.close();
  await tab.goto(shops.server.url + path);
  await press(tab, 'Restore');
  await eventually(field(tab, 'Alt text')).toHaveValue('An oak crate');
  await eventually(field(tab, 'Product URL')).toHaveValue('shop.example/crate');
  await eventually(field(tab, 'Product URL')).toHaveAttribute('aria-invalid', 'true');
});

it('is saved by Ctrl+S in a pin’s box', async () => {
  const { page, model } = await openEditor('annotations');
  await execute(page, 'annotations.add', { x: 0, y: 0.25, z: 0.125, desc: 'Old' });
  await execute(page, 'annotations.edit', { annotation: 1 });
  await field(page, 'Description').fill('Solid oak');
  await page.keyboard.press('Control+s');
  await eventually.poll(async () => (await model.settings()).annotations).toMatchObject([{ desc: 'Solid oak' }]);
  await press(page, 'OK');
});

it('is saved by Ctrl+S and by Save in the viewer options', async () => {
  const { page, owner } = await shops.openEditor({ viewport: { width: 1100, height: 640 } });
  await execute(page, 'options.open');
  await field(page, 'Value of Background').fill('#ffe0c0');
  expect(await asksToLeave(page)).toBe(true);
  await page.keyboard.press('Control+s');
  const stored = async () => (await owner.api('GET', `/companySetting/${owner.companyId}`)).body.backgroundColor;
  await eventually.poll(stored).toBe('#ffe0c0');
  await expectText(page, 'All changes saved');
  await field(page, 'Value of Background').fill('#c0e0ff');
  await eventually(page.getByText('Unsaved changes', { exact: true })).toBeVisible();
  await press(page, 'Save');
  await eventually.poll(stored).toBe('#c0e0ff');
});

it('stays in its field with a plain message when it is refused, and stops a publish', async () => {
  const { page, model } = await openEditor('details');
  const long = 'oak '.repeat(130);
  await field(page, 'Alt text').fill(long);
  await page.keyboard.press('Tab');
  await eventually(field(page, 'Alt text')).toHaveAccessibleDescription(/^[^:]*500 characters[^:]*$/);
  await expect(execute(page, 'publishing.publish')).rejects.toThrow(/Alt text: .*500 characters/);
  await eventually(field(page, 'Alt text')).toHaveValue(long);
  expect(await model.release()).toBeUndefined();
  await field(page, 'Alt text').press('Escape');
  await expectText(page, 'All changes saved');
});

it('names its variant when it is refused, and gives way to a value that is set otherwise', async () => {
  const { page } = await openEditor('transform');
  await execute(page, 'variants.copy');
  await execute(page, 'variants.set', { variantName: 'Plum' });
  await field(page, 'Width').fill('0');
  await expect(execute(page, 'model.save')).rejects.toThrow('Plum · Width: Must be from 0.01 to 100000 cm');
  await execute(page, 'transform.resize', { width: 2 });
  await eventually(field(page, 'Width')).toHaveValue('200');
  await execute(page, 'model.save');
});

it('reads a length with a thousands mark, and asks where it cannot tell', async () => {
  const { page } = await openEditor('transform');
  const width = field(page, 'Width');
  await width.fill('1,800 mm');
  await width.press('Enter');
  await eventually(width).toHaveValue('180');
  await width.fill('1,200');
  await width.press('Enter');
  await expectText(page, 'Is “1,200” 1200 cm or 1.2 cm?');
  await width.press('Escape');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('width 2,400 mm');
  await eventually(page.getByRole('option', { selected: true, name: /240 cm/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await eventually.poll(async () => (await settingsOf(page)).modelScale[0]).toBeCloseTo(2.4);
});

it('names the model that has a SKU already, and refuses to publish it without calling that a fault', async () => {
  const { page, owner } = await openEditor('variants');
  const other = await modelWithSkus(owner, 'Kilim', ['KİLİM-02']);
  await field(page, 'SKU').fill('kilim-02');
  await page.keyboard.press('Enter');
  await eventually(field(page, 'SKU')).toHaveAccessibleDescription(/“Kilim · Size 0” has the SKU kilim-02 too/);
  await owner.publish(other);
  await expect(execute(page, 'publishing.publish')).rejects.toThrow('is live already');
  await eventually(page.getByRole('dialog')).toContainText('is live already, on “Kilim');
  await eventually(page.getByRole('dialog')).not.toContainText(/try again/i);
  await execute(page, 'publishing.close');
});
