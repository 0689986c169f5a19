import { expect, it } from 'vitest';
import { eventually, execute, fillSignIn, settingsOf } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { button, expectText, press } from '../../support/page';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

const offerIn = (page) => page.getByRole('region', { name: 'Unsaved edits were kept' });
const keptCount = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('unsaved')).length);

/** An editor with two unsaved edits: a second variant, which it shows, and a field of view of 20. */
async function openWithEdits() {
  const editor = await shops.openEditor({ viewport: { width: 900, height: 600 } });
  await execute(editor.page, 'variants.copy');
  await eventually(editor.page).toHaveURL(/\/1\/false$/);
  await execute(editor.page, 'camera.set', { fov: 20 });
  return editor;
}

async function openTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(shops.server.url + path);
  return tab;
}

async function crash(page) {
  const crashed = page.waitForEvent('crash');
  const devtools = await page.context().newCDPSession(page);
  // The command never gets an answer.
  devtools.send('Page.crash').catch(() => {});
  await crashed;
}

it('restores them after a crash, on the variant that was open', async () => {
  const { page } = await openWithEdits();
  await crash(page);

  const tab = await openTab(page, '/manage');
  await press(offerIn(tab), 'Restore');
  await expectText(tab, 'Your edits are back');
  await eventually(tab).toHaveURL(/\/1\/false$/);
  expect((await settingsOf(tab)).fov).toBe(20);
});

it('keeps restored edits when that tab is closed too, and merges them with a later save', async () => {
  const { page, owner, id, path } = await openWithEdits();
  await crash(page);
  const second = await openTab(page, '/manage');
  await press(offerIn(second), 'Restore');
  await expectText(second, 'Your edits are back');
  await second.close();
  await owner.api('POST', '/modelSetting', { uuid: id, shadowOpacity: 1 });

  const third = await openTab(page, path);
  await button(offerIn(third), 'Restore').click();
  await button(third, 'Merge').click();
  await eventually(third.getByText('Your edits are back')).toBeVisible();
  await execute(third, 'model.save');
  expect((await owner.api('GET', `/modelSetting/${id}?variant=1`)).body).toMatchObject({ fov: 20, shadowOpacity: 1 });
  expect(await keptCount(third)).toBe(0);
});

it('does not offer them to another tab while their own is open', async () => {
  const { page } = await openWithEdits();
  const tab = await openTab(page, '/manage');
  await expect(execute(tab, 'recovery.restore')).rejects.toThrow('No unsaved edits were kept');
});

it('forgets them when the user discards them, and stays on the variant', async () => {
  const { page } = await openWithEdits();
  await execute(page, 'model.save');
  await execute(page, 'camera.set', { fov: 25 });
  expect(await keptCount(page)).toBe(1);
  const reloading = execute(page, 'model.reload');
  await press(page, 'Discard');
  await reloading;
  expect(await keptCount(page)).toBe(0);
  expect(page.url()).toMatch(/\/1\/false$/);
});

it('keeps them through an expired session, for their own user only', async () => {
  const { page, owner, path } = await shops.openEditor({ viewport: { width: 900, height: 600 } });
  const stranger = await shopOwner(shops.server);
  const offer = offerIn(page);
  const signInAgain = async ({ email }, to) => {
    await page.evaluate(() =>
      Object.keys(localStorage).forEach((key) => key.startsWith('Cognito') && localStorage.removeItem(key)),
    );
    await page.goto(shops.server.url + to);
    await fillSignIn(page, email);
    await page.waitForURL(shops.server.url + to);
  };
  page.on('dialog', (question) => question.accept());

  await execute(page, 'camera.set', { fov: 20 });
  await signInAgain(stranger, '/manage');
  await expect(execute(page, 'recovery.restore')).rejects.toThrow('No unsaved edits were kept');
  await signInAgain(owner, path);
  await eventually(offer).toContainText('Crate');
  await button(offer, 'Restore').click();
  await eventually.poll(async () => (await settingsOf(page)).fov).toBe(20);
});

it('keeps them when the server ends the session, and saves them after signing in again', async () => {
  const { page, owner, path } = await shops.openEditor();
  await execute(page, 'camera.set', { fov: 20 });
  await shops.server.sql(
    `delete from pool_sessions where sub in (select sub from pool_users where email = '${owner.email}')`,
  );
  await expect(execute(page, 'model.save')).rejects.toThrow('Your session has ended');
  await fillSignIn(page, owner.email);
  await eventually(page).toHaveURL(shops.server.url + path);
  await execute(page, 'model.save');
  await page.reload();
  expect((await settingsOf(page)).fov).toBe(20);
});
