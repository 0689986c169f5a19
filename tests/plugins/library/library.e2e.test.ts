import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { eventually, execute, signedInPage } from '../../support/browser';
import { copyFiles, copyModel, failJob, holdJobs } from '../../support/catalogue';
import { shopOwner } from '../../support/client';
import { setPlan } from '../../support/identity';
import { boxGlb } from '../../support/models';
import { press } from '../../support/page';
import { secondProcess } from '../../support/second-process';
import { onCluster } from '../../support/server';
import { setUpShops } from '../../support/shop';
import { canMount, startOnSmallDisk } from '../../support/small-disk';

const shops = setUpShops();
let owner;
let crate;
let stools;
beforeAll(async () => {
  ({ owner, crate, stools } = await createLibrary());
});

/** A company with a published crate and 19 draft stools. A test that changes its library creates its own. */
async function createLibrary() {
  const owner = await shopOwner(shops.server);
  await setPlan(shops.server, owner, 'ENTERPRISE');
  const crate = (await owner.upload({ 'Crate.glb': await boxGlb() })).id;
  await owner.publish(crate);
  const entries = Array.from({ length: 19 }, (_, at) => ({
    name: `Stool ${19 - at}`,
    created_at: at,
    colours: at === 18 ? '["pink"]' : '[]',
    audit_warnings: at === 17 ? 2 : 0,
  }));
  const stools = (await copyModel(shops.server, crate, entries)).toReversed();
  copyFiles(shops.server, owner.companyId, crate, stools);
  return { owner, crate, stools };
}

const cardsOf = (page) => page.getByRole('tabpanel').getByRole('listitem');
const card = (page, name) => page.getByRole('listitem', { name, exact: true });
const columnsOf = (page) =>
  cardsOf(page).evaluateAll((cards) => cards.filter(({ offsetTop }) => offsetTop === cards[0].offsetTop).length);

async function openLibrary(user = owner, options = {}) {
  const page = await shops.page(user, '/manage', options);
  await eventually(cardsOf(page)).toHaveCount(15);
  return { page, cards: cardsOf(page) };
}

describe('browsing', () => {
  it("shows a model's state on its card, with a link to the viewer", async () => {
    const { cards } = await openLibrary();
    await eventually(cards.first()).toContainText(/Crate.*Published.*1 variant.*Test User/);
    const poster = cards.first().locator('a[target=_blank]');
    await eventually(poster).toHaveAttribute('href', new RegExp(`/viewer\\?.*uuid=${crate}`));
  });

  it('loads more as it is scrolled', async () => {
    const { page, cards } = await openLibrary();
    await eventually(page.getByText('20 models')).toBeVisible();
    await cards.last().scrollIntoViewIfNeeded();
    await eventually(cards).toHaveCount(20);
  });

  it('searches while the user types, ignoring accents', async () => {
    const { page, owner } = await shops.open('/welcomePage');
    for (const name of ['Café table', 'Stool']) await owner.upload({ 'box.glb': await boxGlb() }, { name });
    await execute(page, 'navigation.go', { path: '/manage' });
    const cards = page.getByRole('tabpanel').getByRole('listitem');
    await eventually(cards).toContainText(['Stool', 'Café table']);
    await page.getByRole('searchbox').fill('cafe');
    await eventually(cards).toContainText(['Café table']);
    await eventually(cards).toHaveCount(1);
  });

  it('searches at once on Enter, for words in any order', async () => {
    const { page, cards } = await openLibrary((await createLibrary()).owner);
    await execute(page, 'library.setSearchDelay', { seconds: 5 });
    await page.getByRole('searchbox').fill('12 STOOL');
    const asked = page.waitForRequest(/searchString=12/, { timeout: 4000 });
    await page.keyboard.press('Enter');
    await asked;
    await eventually(cards).toHaveText([/Stool 12/]);
  });

  it('clears a search and a filter that find nothing', async () => {
    const { page, cards } = await openLibrary();
    await page.getByRole('searchbox').fill('12 STOOL');
    await page.keyboard.press('Enter');
    await eventually(cards).toHaveText([/Stool 12/]);
    await page.getByRole('checkbox', { name: 'Pink' }).check();
    await eventually(page.getByText('No results found')).toBeVisible();
    await press(page, 'Clear search and filters');
    await eventually(page.getByRole('searchbox')).toHaveValue('');
  });

  it('keeps its search in the address, through a reload', async () => {
    const { page, cards } = await openLibrary();
    await execute(page, 'library.search', { text: 'stool 1' });
    await execute(page, 'library.filter', { color: ['pink', 'red'] });
    await page.reload();
    await eventually(page.getByRole('searchbox')).toHaveValue('stool 1');
    await eventually(cards).toHaveText([/Stool 1/]);
    await page.goto(`${shops.server.url}/manage?searchString=crate&sortBy=nonsense`);
    await eventually(cards).toHaveText([/Crate/]);
    await eventually(page).toHaveURL(/\/manage\?searchString=crate$/);
  });

  it('leaves the bin with the visit, and returns to it by Back or by its command', async () => {
    const { page, cards } = await openLibrary();
    const expectBin = () => eventually(page.getByText('The bin is empty')).toBeVisible();
    await press(page, 'Bin');
    await expectBin();
    for (const path of ['/analytics', '/manage']) await execute(page, 'navigation.go', { path });
    await eventually(cards.first()).toContainText('Crate');
    await page.evaluate(() => history.go(-2));
    await expectBin();
    await execute(page, 'navigation.go', { path: '/analytics' });
    await execute(page, 'library.showDeleted', { deleted: true });
    await expectBin();
  });

  it('sorts', async () => {
    const { page, cards } = await openLibrary((await createLibrary()).owner);
    await page.getByRole('combobox', { name: 'Sort models' }).selectOption('Oldest first');
    await eventually(cards.first()).toContainText('Stool 19');
  });

  it('fits its columns to the width', async () => {
    const { page } = await openLibrary();
    for (const [width, columns] of [
      [1800, 5],
      [1440, 4],
      [1200, 3],
      [390, 2],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await eventually.poll(() => columnsOf(page)).toBe(columns);
    }
  });

  it('filters in a dialog on a phone, for cards and for the table', async () => {
    const { page, cards } = await openLibrary((await createLibrary()).owner, { viewport: { width: 390, height: 800 } });
    await press(page, 'Filters');
    const dialog = page.getByRole('dialog', { name: 'Filters' });
    await dialog.getByRole('checkbox', { name: 'Audit warnings' }).check();
    await dialog.getByRole('checkbox', { name: 'Draft' }).check();
    await press(dialog, 'Show models');
    await eventually(cards).toHaveText([/Stool 2.*2 warnings/]);

    await press(page, 'Show as a table');
    await eventually(page.getByRole('rowheader')).toHaveText(['Stool 2']);
    await press(page, 'Show as cards');
    await eventually(cards).toHaveText([/Stool 2/]);
  });

  it('offers a retry when it does not load', async () => {
    const { page } = await openLibrary();
    await page.route('**/search-models/**', (route) => route.abort(), { times: 1 });
    await execute(page, 'library.search', { text: 'stool 2' });
    await eventually(page.getByRole('alert')).toContainText('The library did not load');
    await press(page, 'Try again');
    await eventually(card(page, 'Stool 2')).toBeVisible();
  });

  it('leads to the options', async () => {
    const { page } = await openLibrary((await createLibrary()).owner);
    await press(page.getByRole('tabpanel'), 'Settings');
    await eventually(page.locator('[role=tab][data-panel=options]')).toBeVisible();
  });

  it("leads to replacing a model's files", { tags: 'long' }, async () => {
    const { page } = await openLibrary();
    await press(card(page, 'Crate'), 'Upload replacement models');
    await eventually(page.getByRole('dialog', { name: 'Replace the model' })).toBeVisible();
    expect(page.url()).toContain(`/editor/glb/${crate}`);
  });
});

describe('a selection', () => {
  it('is made and deleted by keyboard', async () => {
    const { page } = await openLibrary((await createLibrary()).owner);
    await card(page, 'Crate').focus();
    await page.keyboard.press('ArrowDown');
    await eventually(card(page, `Stool ${await columnsOf(page)}`)).toBeFocused();
    for (const key of ['Home', 'ArrowRight', 'Space', 'Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowLeft'])
      await page.keyboard.press(key);
    const selection = page.getByRole('group', { name: 'Selection' });
    await eventually(selection).toContainText('2 selected');
    await page.keyboard.press('Delete');
    await press(page.getByRole('alertdialog', { name: 'Are you sure you want to delete these 2 models?' }), 'Delete');
    await eventually(page.getByText('18 models')).toBeVisible();
    await eventually(card(page, 'Stool 4')).toBeFocused();
  });

  it('is added to a category, and a model that fails stops no other', async () => {
    const { owner, stools } = await createLibrary();
    const { page } = await openLibrary(owner);
    const selection = page.getByRole('group', { name: 'Selection' });
    await page.getByRole('checkbox', { name: 'Select Stool 3' }).click();
    await page.getByRole('checkbox', { name: 'Select Stool 5' }).click({ modifiers: ['Shift'] });
    await owner.api('DELETE', `/model/${stools[3]}/ALL`);
    await press(selection, 'Add to category');
    await page.getByRole('menuitem', { name: 'Office' }).click();
    await eventually(page.getByText('Something went wrong with “Stool 4”: There is no such model')).toBeVisible();
    await page.getByRole('checkbox', { name: 'Office' }).check();
    await eventually(cardsOf(page)).toHaveText([/Stool 3/, /Stool 5/]);
  });

  it('is unpublished and published', { tags: 'long' }, async () => {
    const { page } = await openLibrary((await createLibrary()).owner);
    const first = card(page, 'Crate');
    for (const [action, status] of [
      ['Unpublish', 'Draft'],
      ['Publish', 'Published'],
    ]) {
      await page.getByRole('checkbox', { name: 'Select Crate' }).check();
      await press(page.getByRole('group', { name: 'Selection' }), action);
      await press(page.getByRole('alertdialog'), action);
      await eventually(first).toContainText(status);
    }
  });
});

describe('deleting', () => {
  it('asks first', async () => {
    const { owner } = await createLibrary();
    const { page } = await openLibrary(owner);
    await execute(page, 'library.search', { text: 'crate' });
    const cards = cardsOf(page);
    await eventually(cards).toHaveCount(1);
    await cards.getByRole('button', { name: 'Delete' }).click();
    await page
      .getByRole('alertdialog', { name: 'Are you sure you want to delete this model?' })
      .getByRole('button', { name: 'Delete' })
      .click();
    await eventually(page.getByText('No results found')).toBeVisible();
    const { items } = (await owner.api('GET', `/search-models/${owner.companyId}?limit=50`)).body;
    expect(items.map(({ name }) => name)).toEqual(Array.from({ length: 19 }, (_, at) => `Stool ${at + 1}`));
  });

  it('keeps a model in the bin until it is restored or deleted for good', async () => {
    const { page } = await openLibrary((await createLibrary()).owner);
    for (const name of ['Stool 1', 'Stool 2'])
      await page.getByRole('checkbox', { name: `Select ${name}`, exact: true }).check();
    await page.keyboard.press('Delete');
    await press(page.getByRole('alertdialog', { name: 'Are you sure you want to delete these 2 models?' }), 'Delete');
    await eventually(page.getByText('18 models')).toBeVisible();
    await press(page, 'Bin');
    await eventually(cardsOf(page)).toHaveText([/Stool 1.*Kept until/, /Stool 2/]);
    await press(card(page, 'Stool 1'), 'Restore');
    await eventually(cardsOf(page)).toHaveCount(1);
    await press(card(page, 'Stool 2'), 'Delete for good');
    await press(page.getByRole('alertdialog'), 'Delete for good');
    await eventually(page.getByText('The bin is empty')).toBeVisible();
    await press(page, 'Bin');
    await eventually(card(page, 'Stool 1')).toBeVisible();
  });

  it.runIf(canMount && !onCluster)(
    'deletes a large selection on a full disk, which has no room for a batch',
    async () => {
      const { server, disk, remove } = await startOnSmallDisk();
      const other = secondProcess(server.storage.PLINTH_DATA, disk.through);
      onTestFinished(() => other.close().then(remove));
      const staff = await shopOwner(server);
      const { id } = await staff.upload({ 'Crate.glb': await boxGlb() });
      await copyModel(
        other,
        id,
        Array.from({ length: 21 }, (_, at) => ({ name: `Stool ${at}` })),
      );
      const page = await signedInPage(shops.browser, server, staff, '/manage');
      onTestFinished(() => page.context().close());
      await cardsOf(page).nth(14).scrollIntoViewIfNeeded();
      await eventually(cardsOf(page)).toHaveCount(22);
      await execute(page, 'library.selectAll');
      await other.sql('pragma wal_checkpoint(truncate)');
      disk.fill();

      const deleting = execute(page, 'library.deleteSelected');
      const refused = page.waitForResponse((response) => response.url().endsWith('/api/batch'));
      await press(page.getByRole('alertdialog'), 'Delete');
      expect((await refused).status()).toBe(503);
      await deleting;
      expect(await other.sql('select id from models where deleted_at is null')).toEqual([]);
    },
  );
});

describe('a job', () => {
  it('that failed is tried again from its card', { tags: 'long' }, async () => {
    const { owner, crate } = await createLibrary();
    await failJob(shops.server, crate, 'publish', 'The disk is full');
    const page = await shops.page(owner, '/manage');
    const first = card(page, 'Crate');
    await eventually(first).toContainText('Publishing failedThe disk is full');
    const release = await holdJobs(shops.server, owner, crate);
    await press(first, 'Try again');
    await eventually(first.getByRole('progressbar')).toBeVisible();
    await release();
    await eventually(first.getByRole('progressbar')).toBeHidden();
    await eventually(first).not.toContainText('failed');
  });

  it('shows its progress, and its cause when the upload cannot be converted', { tags: 'long' }, async () => {
    const { owner, crate } = await createLibrary();
    // A lease keeps the runner from this job until the test has seen its card.
    const [broken] = await copyModel(shops.server, crate, [{ name: 'Broken' }]);
    await shops.server
      .sql(`insert into jobs (id, company_id, model_id, kind, payload, state, attempts, leased_until, step, progress, warnings, created_at, shown)
    values ('${broken}', '${owner.companyId}', '${broken}', 'import', '{}', 'running', 1, ${Date.now() + 600_000}, 'reading', 0.5, '[]', 0, 1)`);
    const page = await shops.page(owner, '/manage');
    await eventually(card(page, 'Broken')).toContainText(/Pending.*Reading the model/);
    await shops.server.sql(
      `update jobs set state = 'failed', error = 'The file is cut short' where id = '${broken}'; delete from models where id = '${broken}'`,
    );
    await eventually(page.getByText('“Broken” could not be converted: The file is cut short')).toBeVisible();
    await eventually(card(page, 'Broken')).toBeHidden();
  });

  it('that the server kept failing leaves its card, and converts at the next try', async () => {
    const other = await shopOwner(shops.server);
    const id = await other.stage({ 'Bench.glb': await boxGlb() });
    const release = await holdJobs(shops.server, other, id);
    await other.api('POST', '/model', { id, companyId: other.companyId });
    const page = await shops.page(other, '/manage');
    const bench = card(page, 'Bench');
    await eventually(bench).toContainText('Pending');
    await shops.server.sql(`update jobs set attempts = 3 where model_id = '${id}' and kind = 'import'`);
    await release();
    await eventually(bench).toContainText('The server stopped 3 times during this job');
    await eventually(bench.getByRole('progressbar')).toBeHidden();

    await press(bench, 'Try again');
    await eventually(bench.locator('img')).toBeVisible();
  });
});

it('lets a read-only member view a draft in 3D, and change nothing', async () => {
  const reader = await shopOwner(shops.server);
  await shops.server.sql(
    `update members set role = 'READ ONLY', company_id = '${owner.companyId}' where email = '${reader.email}'`,
  );
  const page = await shops.page(reader, '/manage');
  const draft = card(page, 'Stool 1');
  await eventually(draft.getByRole('button')).toHaveAccessibleName('Preview');
  await eventually(page.getByRole('checkbox', { name: /^Select/ })).toHaveCount(0);
  await draft.press('Enter');
  await page.waitForURL(`**/preview/${stools[0]}`);
  expect(await execute(page, 'model.inspect')).toMatchObject({ name: 'Stool 1' });
  await eventually(page.locator('canvas')).toBeVisible();
  await expect(execute(page, 'camera.set', { fov: 20 })).rejects.toThrow('Your role cannot edit models');
  await expect(execute(page, 'library.delete', { model: crate })).rejects.toThrow('Your role does not allow this');
  await press(page, 'Back to the library');
  await eventually(draft).toBeVisible();
});
