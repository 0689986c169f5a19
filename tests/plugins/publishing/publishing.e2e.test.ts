import jsQR from 'jsqr';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../../src/pipeline/io';
import { eventually, execute } from '../../support/browser';
import { holdJobs } from '../../support/catalogue';
import { shopOwner } from '../../support/client';
import { backgroundOf, publishFromEditor } from '../../support/editing';
import { addTexture, modelOf, quarters } from '../../support/models';
import { button, download, press, recordRequests } from '../../support/page';
import { glbJson, publishedVariant, visit } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops);

const statusOf = async (url) => (await fetch(url)).status;
const liveVariants = async (id) => (await publishedVariant(shops.server, id)).release.variants.map(({ name }) => name);
const publishedDialog = (page) => page.getByRole('dialog', { name: 'Your model is successfully published' });

async function scan(dialog) {
  const picture = await dialog.getByRole('img', { name: /QR code/ }).screenshot();
  const { data, info } = await sharp(picture).resize(564).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return jsQR(new Uint8ClampedArray(data), info.width, info.height).data;
}

async function addWalnut(page) {
  await execute(page, 'variants.copy');
  await execute(page, 'variants.set', { variantName: 'Walnut' });
}

async function showReleases(page) {
  await execute(page, 'panel.open', { panel: 'releases' });
  return page.getByRole('listitem').filter({ hasText: 'Test User' });
}

async function confirm(page, within, name) {
  await press(within, name);
  await press(page.getByRole('alertdialog'), name);
}

describe('publishing', () => {
  it('shows its progress, and then the link and its QR code', async () => {
    const { page, owner, id } = await openEditor();
    await addWalnut(page);
    await button(page.getByRole('banner'), 'Publish').click();
    await page.getByRole('checkbox', { name: 'Walnut' }).uncheck();
    const release = await holdJobs(shops.server, owner, id);
    await button(page, 'Publish 1 variant').click();
    await eventually(async () => {
      await shops.server.sql(`update jobs set progress = 0.4 where model_id = '${id}' and kind = 'publish'`);
      expect(await page.getByRole('dialog').getByRole('progressbar').getAttribute('aria-valuenow')).toMatch(/^0\.\d/);
    }).toPass({ timeout: 60_000 });
    await release();
    const done = publishedDialog(page);
    const link = await done.getByRole('textbox').inputValue();
    expect(await scan(done)).toBe(`${link}&source=qr`);
    await button(done, 'Close').click();
  });

  it('takes only the chosen variants, and adds another later', async () => {
    const { page, id } = await openEditor();
    await addWalnut(page);
    await button(page.getByRole('banner'), 'Publish').click();
    await page.getByRole('checkbox', { name: 'Walnut' }).uncheck();
    await button(page, 'Publish 1 variant').click();
    await press(publishedDialog(page), 'Close');
    expect(await liveVariants(id)).toEqual(['']);
    await execute(page, 'publishing.publishVariant');
    await press(publishedDialog(page), 'Close');
    expect(await liveVariants(id)).toEqual(['', 'Walnut']);
  });
});

describe('a release', () => {
  async function openPublished() {
    const { page, id } = await openEditor();
    const { viewerUrl } = await publishFromEditor(page);
    return { page, id, viewerUrl, rows: await showReleases(page) };
  }

  async function unpublish(page) {
    await confirm(page, page, 'Unpublish');
    await eventually(page.getByText('Not published. Visitors see nothing yet.')).toBeVisible();
  }

  it('is rolled back to', async () => {
    const { page, id, rows } = await openPublished();
    await addWalnut(page);
    await publishFromEditor(page);
    await eventually(rows).toHaveText([/kB · 2 variants.*Live/, /kB · Test User$/]);
    await rows.last().getByRole('button').click();
    await confirm(page, rows.last(), 'Make live');
    await eventually(rows.last()).toContainText('Live');
    expect(await liveVariants(id)).toEqual(['']);
  });

  it('is gone for visitors once it is unpublished', async () => {
    const { page, viewerUrl } = await openPublished();
    await unpublish(page);
    expect(await statusOf(viewerUrl)).toBe(404);
  });

  it('can be downloaded, also when it is not live', async () => {
    const { page, id, rows } = await openPublished();
    const { variant, read } = await publishedVariant(shops.server, id);
    const files = {
      'Web (GLB)': ['web', 'glb'],
      'Android AR (GLB)': ['android', 'ar.glb'],
      'iOS AR (USDZ)': ['ios', 'usdz'],
      'Poster (JPEG)': ['poster', 'jpeg'],
    };
    const expected = await Promise.all(
      Object.values(files).map(async ([part, ending]) => [`Crate.${ending}`, await read(variant.parts[part])]),
    );
    await unpublish(page);
    await rows.last().getByRole('button').click();
    const downloaded = [];
    for (const name of Object.keys(files)) {
      const file = await download(page, () => press(rows.last(), `Download: ${name}`));
      downloaded.push([file.name, file.bytes]);
    }
    expect(downloaded).toEqual(expected);
  });

  it('that lacks its USDZ is shared as partially published', async () => {
    const { page, id, rows } = await openPublished();
    await unpublish(page);
    // A release as a failed USDZ leaves it.
    await shops.server.sql(
      `update releases set manifest = replace(manifest, '"ios":', '"none":') where model_id = '${id}'`,
    );
    await rows.last().getByRole('button').click();
    await confirm(page, rows.last(), 'Make live');
    await button(page, 'Share').click();
    await eventually(page.getByRole('dialog', { name: 'Your model is partially published' })).toContainText(
      'There were issues generating iOS compatible models (USDZ)',
    );
    await execute(page, 'publishing.close');
  });
});

describe('a draft', () => {
  async function openDraft() {
    const editor = await shops.openEditor();
    await execute(editor.page, 'lighting.set', { backgroundColor: '#204060' });
    return { ...editor, events: recordRequests(editor.page, '/api/events') };
  }

  async function createReviewLink(page) {
    await execute(page, 'panel.open', { panel: 'releases' });
    await button(page, 'New link').click();
    const dialog = page.getByRole('dialog', { name: 'The review link is ready' });
    const link = await scan(dialog);
    return { dialog, link };
  }

  it('is previewed with its unsaved edits at both widths, counting no view', { tags: 'long' }, async () => {
    const { page, owner, id, events } = await openDraft();
    await button(page, 'Preview as a visitor').click();
    const frame = page.getByRole('dialog', { name: 'As a visitor sees it' }).locator('iframe');
    const widthInside = () =>
      frame
        .contentFrame()
        .locator('body')
        .evaluate(() => innerWidth);
    await eventually(frame.contentFrame().locator('canvas').first()).toBeVisible();
    await eventually.poll(() => backgroundOf(frame)).toEqual([0x20, 0x40, 0x60]);
    expect(await widthInside()).toBe(1280);
    await page.getByRole('tab', { name: 'Phone' }).click();
    await eventually.poll(widthInside).toBe(390);
    await button(page.getByRole('dialog'), 'Close').click();
    expect((await owner.api('GET', `/model/${id}`)).body).toMatchObject({ status: 'DRAFT', revision: 0 });
    expect(events).toEqual([]);
  });

  it('is shown by a review link, counting no view, until that is revoked', { tags: 'long' }, async () => {
    const { page, events } = await openDraft();
    const { dialog, link } = await createReviewLink(page);
    const reviewer = await visit(shops.browser, link);
    await eventually.poll(() => backgroundOf(reviewer.locator('plinth-viewer'))).toEqual([0x20, 0x40, 0x60]);
    expect(
      await reviewer.evaluate(() =>
        performance.getEntriesByType('resource').filter(({ name }) => name.includes('/api/')),
      ),
    ).toEqual([]);

    await button(dialog, 'Close').click();
    await button(page, 'Revoke a review link').click();
    await button(page, 'Revoke').click();
    await eventually(page.getByText('The review link is revoked')).toBeVisible();
    expect([await statusOf(link), events]).toEqual([404, []]);
  });

  it('has its review link selected when the clipboard refuses it', { tags: 'long' }, async () => {
    const { page } = await openDraft();
    const { dialog, link } = await createReviewLink(page);
    await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))));
    await button(dialog, 'Copy').click();
    await eventually(page.getByText('Copy the selected text yourself')).toBeVisible();
    expect(await page.evaluate(() => String(getSelection()))).toBe(link.replace('&source=qr', ''));
  });
});

it('audits the edits on screen, and fixes each finding in the published files', { tags: 'long' }, async () => {
  const { document, material, node } = modelOf();
  node.setTranslation([3, 1, 0]);
  material
    .setBaseColorFactor([0, 0, 0, 1])
    .setAlphaMode('BLEND')
    .setOcclusionTexture(await addTexture(document, quarters, 60));
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Crate.glb': await writeGlb(document) });
  const page = await shops.page(owner, `/editor/glb/${id}/0/false`);
  await execute(page, 'model.inspect');
  await execute(page, 'details.set', { statedWidth: 1.2, statedHeight: 0.6 });

  await execute(page, 'panel.open', { panel: 'audit' });
  const findings = page.getByRole('list', { name: 'Findings' }).getByRole('listitem');
  await eventually(findings.first()).toContainText('100 × 50 × 25 cm, which is 16.7% off the stated size');
  const fixes = [
    'Centre it on the floor',
    'Scale to the stated size',
    'Bring the colours into range',
    'Resize the textures',
    'Make them opaque',
  ];
  for (const [done, name] of fixes.entries()) {
    await eventually(findings).toHaveCount(fixes.length - done);
    await button(findings, name).click();
  }
  await eventually(findings).toHaveCount(0);
  await eventually(page.getByText('Ready for shoppers')).toBeVisible();

  await execute(page, 'publishing.publish');
  const { variant, read } = await publishedVariant(shops.server, id);
  expect(variant.size).toEqual([1.2, 0.6, 0.3].map((side) => expect.closeTo(side, 3)));
  const [{ alphaMode, pbrMetallicRoughness }] = glbJson(await read(variant.parts.web)).materials;
  expect([alphaMode, pbrMetallicRoughness.baseColorFactor[0]]).toEqual([undefined, expect.closeTo(0.013, 3)]);
  expect(await sharp(await read(variant.parts.textures[0])).metadata()).toMatchObject({ width: 64, height: 64 });
});
