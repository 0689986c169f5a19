import { describe, expect, it } from 'vitest';
import { difference, eventually, execute, pixelsOf, settingsOf } from '../../support/browser';
import { canvasPixels, countDraws } from '../../support/editing';
import { boxGlb } from '../../support/models';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { reducedMotion: 'reduce', bypassCSP: true });

async function startDrag(page, name, ...shares) {
  await page.getByRole('slider', { name }).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.getByRole('slider', { name }).boundingBox();
  await page.mouse.move(x + width * shares[0], y + height / 2);
  await page.mouse.down();
  for (const share of shares) await page.mouse.move(x + width * share, y + height / 2, { steps: 2 });
}

describe('a slider', () => {
  it('makes one drag one undo step', async () => {
    const { page } = await openEditor({ panel: 'lighting' });
    await startDrag(page, 'Direct intensity', 0.8, 0.5, 0.2);
    await page.mouse.up();
    const dragged = (await settingsOf(page)).directIntensity;
    expect(dragged).toBeLessThan(1.5);

    await page.getByRole('button', { name: 'Undo' }).click();
    expect((await settingsOf(page)).directIntensity).toBe(4.4);
    await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');
    await page.keyboard.press('Control+Shift+z');
    expect((await settingsOf(page)).directIntensity).toBe(dragged);
  });

  it('drops a drag on Escape', async () => {
    const { page } = await openEditor({ panel: 'lighting' });
    await execute(page, 'lighting.set', { directIntensity: 1 });
    await startDrag(page, 'Direct intensity', 0.4, 0.6);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await eventually(page.getByRole('slider', { name: 'Direct intensity' })).toHaveValue('1');

    await execute(page, 'history.undo');
    expect((await settingsOf(page)).directIntensity).toBe(4.4);
    await expect(execute(page, 'history.undo')).rejects.toThrow('Nothing to undo');
  });
});

describe('the 3D view', () => {
  const orbit = (canvas) =>
    canvas.dragTo(canvas, { sourcePosition: { x: 200, y: 100 }, targetPosition: { x: 320, y: 100 } });

  it('shows every setting, and takes it back on undo', async () => {
    const { page } = await openEditor();
    const picture = () => pixelsOf(page.locator('canvas'));
    await execute(page, 'shadows.set', { shadowOpacity: 1 });
    const before = await picture();
    const edits = [
      ['lighting.set', { directIntensity: 0 }],
      ['lighting.set', { directColor: '#0000ff' }],
      ['lighting.set', { ambientIntensity: 0.1 }],
      ['lighting.set', { ambientColor: '#ff0000' }],
      ['lighting.set', { hdrEnv: 'outdoor' }],
      ['lighting.set', { enabledEnv: false }],
      ['shadows.set', { shadowOpacity: 0 }],
      ['shadows.set', { shadowSoftness: 0 }],
      ['camera.set', { fov: 20 }],
      ['camera.set', { cameraXpositionFactor: -1 }],
    ];
    for (const [id, args] of edits) {
      await execute(page, id, args);
      await eventually.poll(async () => difference(await picture(), before), JSON.stringify(args)).toBeGreaterThan(0.1);
      await execute(page, 'history.undo');
      await eventually.poll(async () => difference(await picture(), before), JSON.stringify(args)).toBeLessThan(0.02);
    }
  });

  it('orbits by pointer unless that is locked', async () => {
    const { page } = await openEditor();
    const start = await canvasPixels(page);
    const change = async () => difference(await canvasPixels(page), start);
    await orbit(page.locator('canvas'));
    await eventually.poll(change).toBeGreaterThan(1);
    await execute(page, 'camera.set', { disableHorizontalRotation: true });
    await orbit(page.locator('canvas'));
    await eventually.poll(change).toBeLessThan(0.02);
  });

  it('draws no frame while idle', async () => {
    const { page } = await openEditor();
    const start = await canvasPixels(page);
    await orbit(page.locator('canvas'));
    await eventually.poll(async () => difference(await canvasPixels(page), start)).toBeGreaterThan(1);
    expect(await countDraws(page)).toBe(0);
  });
});

describe('saving', () => {
  it('refuses an empty name', async () => {
    const { page } = await shops.openEditor();
    await page.getByRole('textbox', { name: 'Name' }).fill('');
    await page.keyboard.press('Control+s');
    await eventually(page.getByRole('alert').filter({ has: page.getByRole('button') })).toHaveText(
      'Please set a name for the model',
    );
  });

  it('includes a name that is still being typed', async () => {
    const { page, owner, id } = await openEditor();
    const name = page.getByRole('textbox', { name: 'Name' });
    await name.fill('<i>Oak</i> $t(model.save)');
    await page.keyboard.press('Control+s');
    await eventually(page.getByText('Changes saved successfully, model is ready to be published')).toBeVisible();
    await eventually(page.getByRole('heading', { level: 1 })).toHaveText('<i>Oak</i> $t(model.save)');
    expect((await owner.api('GET', `/model/${id}`)).body.name).toBe('<i>Oak</i> $t(model.save)');
  });

  it('is blocked, with a retry, when the settings do not load', async () => {
    const { page } = await shops.openEditor();
    await page.route('**/api/model/*/scene', (route) => route.abort(), { times: 1 });
    await page.reload();
    await eventually(page.getByRole('alert')).toContainText('the server cannot be reached');
    await expect(execute(page, 'model.save')).rejects.toThrow('No model is open');
    await page.getByRole('button', { name: 'Try again' }).click();
    expect((await execute(page, 'model.inspect')).name).toBe('Crate');
  });
});

it('asks before dropping unsaved edits for another model', async () => {
  const { page, owner, path } = await openEditor();
  await execute(page, 'camera.set', { fov: 20 });
  const other = await owner.upload({ 'Other.glb': await boxGlb() });
  const opening = execute(page, 'model.open', { model: other.id });
  await page
    .getByRole('alertdialog', { name: 'Discard unsaved changes?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await opening;
  await eventually(page).toHaveURL(shops.server.url + path);
  expect((await settingsOf(page)).fov).toBe(20);
});

describe('for scripts, the workbench', () => {
  it('lists its commands, each with a title and a schema', async () => {
    const { page } = await shops.open('/welcomePage');
    const commands = await page.evaluate(() => window.plinth.commands());
    expect(commands.filter(({ id, title }) => id === title)).toEqual([]);
    expect(commands.find(({ id }) => id === 'shadows.set')).toMatchObject({
      plugin: 'shadows',
      args: { type: 'object', properties: { shadowOpacity: { maximum: 2 } } },
    });
  });

  it('refuses an edit while no model is open', async () => {
    const { page } = await shops.open('/welcomePage');
    await expect(execute(page, 'shadows.set', { shadowOpacity: 1 })).rejects.toThrow('No model is open');
  });
});
