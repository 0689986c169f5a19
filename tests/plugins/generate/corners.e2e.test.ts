import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';
import { faultsOf } from '../../support/accessibility';
import { eventually, execute } from '../../support/browser';
import { shopOwner } from '../../support/client';
import { colleague, setPlan } from '../../support/identity';
import { button, expectPath, expectText, press, pressKeys } from '../../support/page';
import { INKS, photo } from '../../support/photos';
import { ROOM_CORNERS, ROOM_INKS, roomPhoto } from '../../support/room-photo';
import { setUpShops } from '../../support/shop';
import { modelWithSkus } from '../../support/shopify/merchant';
import { workbook } from '../../support/tables';

const NAMES = ['Top left corner', 'Top right corner', 'Bottom right corner', 'Bottom left corner'];

const shops = setUpShops();
let room;
let runner;
beforeAll(async () => {
  // Browsers cannot show a TIFF.
  room = await roomPhoto().tiff({ compression: 'lzw' }).toBuffer();
  runner = await photo({ width: 80, height: 300, margin: 20 }).jpeg().toBuffer();
});

async function pick(page, opener, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), opener.click()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
  await button(page, 'Corners').first().waitFor();
}

async function openStudio(options = {}, name = 'Room.tif', bytes = room) {
  const { page, owner } = await shops.open('/createPage', { reducedMotion: 'reduce', ...options });
  await pick(page, button(page, 'Choose a photo'), name, bytes);
  return { page, owner, studio: page.getByRole('region', { name: 'Start from a photo' }) };
}

const isNear = (colour, ink, within = 25) => ink.every((value, at) => Math.abs(value - colour[at]) <= within);

/** The handles' middles and the photo's box, in the page's pixels. */
async function placesIn(page) {
  const handles = page.getByRole('dialog').getByRole('slider');
  await eventually(handles).toHaveCount(4);
  const box = await page.getByRole('dialog').getByRole('group').boundingBox();
  const boxes = await Promise.all((await handles.all()).map((handle) => handle.boundingBox()));
  const points = boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  return {
    points,
    shares: points.map(({ x, y }) => [(x - box.x) / box.width, (y - box.y) / box.height]),
    pointAt: ([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height }),
  };
}

async function expectCorners(page, corners, within = 0.005) {
  const wanted = corners.flat();
  const furthest = async () =>
    Math.max(...(await placesIn(page)).shares.flat().map((share, at) => Math.abs(share - wanted[at])));
  await eventually.poll(furthest).toBeLessThan(within);
}

/** The straightened picture's colours at these shares of it. */
const resultAt = (page, places) =>
  page
    .getByRole('img', { name: 'Set straight' })
    .evaluate(
      (canvas, all) =>
        all.map(([x, y]) => [...canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.height, 1, 1).data]),
      places,
    );

describe('corners', () => {
  it('are dragged by mouse, and take a photo of a room to a published rug', async () => {
    const { page, owner, studio } = await openStudio();
    await studio.getByLabel('Size 1', { exact: true }).fill('160 x 230');
    await studio.getByRole('switch', { name: 'Publish when ready' }).check();
    await eventually(studio).toContainText('It will wait as a draft');
    await press(studio, 'Mark the corners');
    await expectCorners(page, ROOM_CORNERS, 0.015);

    await press(page, 'Whole photo');
    const { points, pointAt } = await placesIn(page);
    for (const [at, corner] of ROOM_CORNERS.entries()) {
      await page.mouse.move(points[at].x, points[at].y);
      await page.mouse.down();
      await page.mouse.move(pointAt(corner).x, pointAt(corner).y, { steps: 2 });
      await eventually(page.locator('[data-magnifier]')).toBeVisible();
      await page.mouse.up();
    }
    await expectCorners(page, ROOM_CORNERS);
    const rim = [0.02, 0.5, 0.98].flatMap((x) => [0.02, 0.98].map((y) => [x, y]));
    await eventually
      .poll(async () => (await resultAt(page, rim)).filter((colour) => isNear(colour, ROOM_INKS.border)).length)
      .toBe(rim.length);

    await button(page, 'Use these corners').dblclick();
    await eventually(studio).not.toContainText('It will wait as a draft');
    await press(studio, 'Make the model');
    await eventually(studio.getByRole('status')).toContainText('“Room” is published');
    const [{ id }] = (await owner.api('GET', `/search-models/${owner.companyId}`)).body.items;
    const poster = await fetch(`${shops.server.url}/cdn/${owner.companyId}/${id}/0/poster.jpeg`);
    const data = await sharp(Buffer.from(await poster.arrayBuffer()))
      .resize(100, 100, { kernel: 'nearest' })
      .raw()
      .toBuffer();
    const count = (ink) => data.filter((_, at) => at % 3 === 0 && isNear(data.subarray(at), ink, 15)).length;
    expect(count(ROOM_INKS.field)).toBeGreaterThan(500);
    expect(count(ROOM_INKS.floor)).toBeLessThan(5);
  });

  it('follow a finger, and the page stays still', async () => {
    const { page, studio } = await openStudio({
      viewport: { width: 390, height: 560 },
      hasTouch: true,
      isMobile: true,
    });
    await button(studio, 'Corners').tap();
    const { points, shares, pointAt } = await placesIn(page);
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    const to = pointAt([0.95, 0.55]);
    // The finger is beside the corner, which must not jump to it.
    await touch('touchStart', { x: points[2].x + 15, y: points[2].y + 15 });
    await touch('touchMove', { x: points[2].x + 15, y: points[2].y - 15 });
    await touch('touchMove', { x: to.x + 15, y: to.y + 15 });
    await eventually(page.locator('[data-magnifier]')).toBeVisible();
    await touch('touchEnd');
    await expectCorners(page, shares.with(2, [0.95, 0.55]));
    expect((await placesIn(page)).points[0]).toEqual(points[0]);
  });

  it('move by keys, the same way in Arabic, and cannot be confirmed while they cross', async () => {
    const { page, studio } = await openStudio();
    await press(studio, 'Corners');
    await press(page, 'Whole photo');
    const handle = (at) => page.getByRole('slider', { name: NAMES[at] });
    await handle(0).focus();
    await pressKeys(page, 'ArrowLeft', 'ArrowRight', 'Shift+ArrowDown', 'Tab', 'Shift+ArrowLeft');
    await eventually(handle(0)).toHaveAttribute('aria-valuetext', '0.2% from the left, 2% from the top');
    await eventually(handle(1)).toHaveAttribute('aria-valuetext', '98% from the left, 0% from the top');
    await page.keyboard.press('Escape');

    const thin = [
      [0.48, 0.1],
      [0.52, 0.1],
      [0.9, 0.9],
      [0.1, 0.9],
    ];
    await execute(page, 'generate.setCorners', { corners: thin });
    await press(studio, 'Corners');
    await handle(0).focus();
    await pressKeys(page, ...Array(4).fill('Shift+ArrowRight'));
    await eventually(page.getByRole('dialog').getByRole('status')).toContainText('The corners cross');
    await eventually(button(page, 'Use these corners')).toBeDisabled();

    await execute(page, 'appearance.language', { language: 'ar' });
    await eventually(page.locator('html')).toHaveAttribute('dir', 'rtl');
    await pressKeys(page, ...Array(5).fill('Shift+ArrowLeft'));
    await expectCorners(page, thin.with(0, [0.46, 0.1]));
  });

  it('say which side is the top, and start from the turn that the photo has', { tags: ['long'] }, async () => {
    const { page, studio } = await openStudio({}, 'Print.png', await photo().png().toBuffer());
    await execute(page, 'generate.setCorners', {
      corners: [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ],
    });
    await press(studio, 'Turn the photo');
    await press(studio, 'Corners');
    const topLeft = async () => {
      const [colour] = await resultAt(page, [[0.2, 0.2]]);
      return Object.keys(INKS).find((name) => isNear(colour, INKS[name]));
    };
    await eventually.poll(topLeft).toBe('blue');
    await press(page, 'Change the top side');
    await eventually.poll(topLeft).toBe('yellow');
    await press(page, 'Use these corners');
    await press(studio, 'Corners');
    await eventually.poll(topLeft).toBe('yellow');
  });

  it('and doubts are accessible', { tags: ['long'] }, async () => {
    const { page, studio } = await openStudio();
    await eventually(studio.getByRole('checkbox', { name: 'Looks right' })).toBeEnabled();
    expect(await faultsOf(page)).toEqual([]);
    await press(studio, 'Corners');
    await placesIn(page);
    expect(await faultsOf(page)).toEqual([]);
  });
});

describe('a result in doubt', () => {
  it('waits as a draft, unless the user has looked at it as it is now', { tags: ['long'] }, async () => {
    const { page, studio } = await openStudio();
    const looksRight = studio.getByRole('checkbox', { name: 'Looks right' });
    await execute(page, 'generate.set', { publish: true });
    await looksRight.check();
    await eventually(studio).not.toContainText('It will wait as a draft');
    await studio.getByLabel('Size 1', { exact: true }).fill('160 x 230');
    await eventually(looksRight).not.toBeChecked();
    await eventually(studio).toContainText('It will wait as a draft');
    await press(studio, 'Make the model');
    await eventually(studio.getByRole('status')).toContainText('“Room” is not published');

    await pick(page, button(studio, 'Choose a photo'), 'Other.tif', room);
    await looksRight.check();
    await press(studio, 'Make the model');
    await eventually(studio.getByRole('status')).toContainText('“Other” is published');
  });

  it('about one size is mended by a photo of its own, which may be taken away again', { tags: ['long'] }, async () => {
    const { page, studio } = await openStudio(
      {},
      'Rug.jpg',
      await photo({ design: 'sunset', margin: 20 }).jpeg().toBuffer(),
    );
    for (const size of ['160 x 230', '80 x 300']) await execute(page, 'generate.addSize', { size });
    const doubts = studio.getByRole('region', { name: 'Does it look like the product?' });
    const mend = () => pick(page, button(doubts, 'Give this size its own photo'), 'Rug.jpg', runner);
    await eventually(doubts.getByRole('listitem')).toHaveText([/^80 x 300: Its proportions differ/]);
    await mend();
    await eventually(doubts).toBeHidden();
    await press(studio, 'Remove this size’s own photo');
    await mend();
    const corners = [
      [0.17, 0.06],
      [0.83, 0.06],
      [0.83, 0.94],
      [0.17, 0.94],
    ];
    await execute(page, 'generate.setCorners', { corners, row: 1 });
    await press(studio.getByRole('group', { name: 'Photo of size 2' }), 'Corners');
    await expectCorners(page, corners);
    await eventually.poll(async () => isNear((await resultAt(page, [[0.2, 0.2]]))[0], INKS.red)).toBe(true);
    await press(page, 'Use these corners');
    await execute(page, 'generate.set', { publish: true });
    expect(await execute(page, 'generate.make')).toMatchObject({ state: 'done', published: true });
  });
});

describe('the form', () => {
  it('starts a framed print as Framed, until the user chooses a style', { tags: ['long'] }, async () => {
    let print = await photo({ design: 'sunset', width: 200, height: 280 }).png().toBuffer();
    for (const [margin, background] of [
      [40, '#f6f3ea'],
      [16, '#1c1c1c'],
      [50, 'white'],
    ])
      print = await sharp(print)
        .extend({ top: margin, right: margin, bottom: margin, left: margin, background })
        .toBuffer();
    const { studio } = await openStudio({}, 'Print.png', print);
    await press(studio, 'Wall art');
    await eventually(button(studio, 'Framed')).toHaveAttribute('aria-pressed', 'true');
    await eventually(studio).toContainText('Frame: As in the photo');
    await press(studio, 'Poster');
    await eventually(button(studio, 'Poster')).toHaveAttribute('aria-pressed', 'true');
  });

  it('says that a product is not published when another has its SKU', { tags: ['long'] }, async () => {
    const { page, owner, studio } = await openStudio({}, 'Runner.jpg', runner);
    await owner.publish(await modelWithSkus(owner, 'Old runner', ['R-80']));
    await execute(page, 'generate.addSize', { size: '80 x 300', sku: 'R-80' });
    await execute(page, 'generate.set', { publish: true, checked: true });
    expect(await execute(page, 'generate.make')).toMatchObject({ state: 'done', published: false });
    await eventually(studio.getByRole('status')).toContainText(/“Runner” is not published.*R-80/);
  });

  it('hands a dropped workbook to “Many at once”', { tags: ['long'] }, async () => {
    const { page } = await shops.open('/createPage');
    const bytes = [
      ...(await workbook([
        ['Name', 'Size'],
        ['Kilim', '160 x 230 cm'],
      ])),
    ];
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], 'Stock.XLSX'));
      return transfer;
    }, bytes);
    await page.getByRole('region', { name: 'Start from a photo' }).dispatchEvent('drop', { dataTransfer });
    await expectText(page, 'Stock.XLSX');
    await expectPath(page, '/createPage/bulk');
  });
});

describe('a photo', () => {
  it('is shown upright, and to a reader only once a model keeps it', async () => {
    const owner = await shopOwner(shops.server);
    await setPlan(shops.server, owner, 'ENTERPRISE');
    const reader = await colleague(shops.server, owner, 'READ ONLY');
    const { companyId } = owner;
    const view = (member, query) =>
      member.api('GET', `/company/${companyId}/generation-photo?${new URLSearchParams({ size: 'large', ...query })}`);
    const upload = await owner.stage({ 'a.jpg': await photo().withMetadata({ orientation: 6 }).jpeg().toBuffer() });
    expect((await view(owner, { upload })).body).toMatchObject({ width: 230, height: 160 });
    expect((await view(reader, { upload })).status).toBe(403);

    const recipe = { kind: 'wall-art', sizes: [{ size: { width: 0.7, length: 0.5 } }] };
    await owner.finish(
      (await owner.api('POST', '/generation', { companyId, upload, name: 'Print', recipe })).body.jobId,
    );
    expect((await view(reader, { modelId: upload, size: 'thumbnail' })).body).toMatchObject({
      width: 230,
      height: 160,
    });
    expect((await view(reader, { modelId: upload, path: 'b.jpg' })).body.code).toBe('generation.noSuchPhoto');
    const torn = await owner.stage({ 'torn.jpg': runner.subarray(0, 900) });
    expect(await view(owner, { upload: torn })).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('damaged') },
    });
  });
});
