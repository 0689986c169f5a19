// What the editor costs while it rests, during a drag and over many models. Run by `npm run bench`.
import { cpSync, readFileSync, statSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { writeGlb } from '../src/pipeline/io';
import { armchair } from '../src/pipeline/sample/armchair';
import { execute, fillSignIn, newPage } from '../tests/support/browser';
import { copyModel } from '../tests/support/catalogue';
import { shopOwner } from '../tests/support/client';
import { chooseFiles, publishFromEditor } from '../tests/support/editing';
import { picture, quarters } from '../tests/support/models';
import { setUpShops } from '../tests/support/shop';
import { show } from './load';

const shops = setUpShops();

/** Runs in the page. Counts WebGL's calls and living objects, and notes each React component that renders. */
function instrument() {
  const seen = (window.seen = { draws: 0, links: 0, living: new Set(), rendered: [] });
  const gl = WebGL2RenderingContext.prototype;
  const after = (name, note) => {
    const own = gl[name];
    gl[name] = function (...args) {
      const result = own.apply(this, args);
      note(result, args[0]);
      return result;
    };
  };
  for (const name of ['drawElements', 'drawArrays']) after(name, () => seen.draws++);
  after('linkProgram', () => seen.links++);
  for (const kind of ['Texture', 'Buffer', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Query']) {
    after(`create${kind}`, (made) => seen.living.add(made));
    after(`delete${kind}`, (_, gone) => seen.living.delete(gone));
  }

  const PERFORMED_WORK = 1;
  const elementOf = (fiber) =>
    !fiber || fiber.stateNode instanceof Element ? fiber?.stateNode : elementOf(fiber.child);
  const visit = (fiber) => {
    if (typeof fiber.type !== 'string' && fiber.flags & PERFORMED_WORK) seen.rendered.push(elementOf(fiber));
    if (fiber.child !== fiber.alternate?.child)
      for (let child = fiber.child; child; child = child.sibling) visit(child);
  };
  window['__REACT_DEVTOOLS_GLOBAL_HOOK__'] = {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot: (_, root) => seen.watching && visit(root.current),
  };
}

async function openChair() {
  const owner = await shopOwner(shops.server);
  const { id } = await owner.upload({ 'Armchair.glb': await writeGlb(await armchair()) });
  const page = await newPage(shops.browser);
  onTestFinished(() => page.context().close());
  await page.addInitScript(instrument);
  await page.goto(`${shops.server.url}/editor/glb/${id}/0/false`);
  await fillSignIn(page, owner.email);
  await page.waitForURL(/editor/);
  await execute(page, 'model.inspect');
  return { page, id };
}

const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

it('draws nothing at rest, and neither renders another control nor compiles a shader during a drag', async () => {
  const { page } = await openChair();
  await frames(page, 30);
  const before = await page.evaluate(() => window.seen.draws);
  await frames(page, 120);
  const idle = (await page.evaluate(() => window.seen.draws)) - before;
  show(`At rest for 120 animation frames: ${idle} draw calls.`);

  const drags = [];
  const SLIDERS = {
    materials: ['Roughness', 'Metalness', 'Texture rotation'],
    lighting: ['Direct intensity', 'Exposure'],
    shadows: ['Shadow softness'],
    camera: ['Field of view'],
  };
  for (const [panel, names] of Object.entries(SLIDERS)) {
    await execute(page, 'panel.open', { panel });
    for (const name of names) {
      const slider = page.getByRole('slider', { name, exact: true });
      await slider.hover();
      await frames(page, 10);
      const { x, y, width, height } = await slider.boundingBox();
      const links = await page.evaluate(() => window.seen.links);
      await page.mouse.down();
      await page.evaluate(() => Object.assign(window.seen, { watching: true, rendered: [] }) && 0);
      for (const share of [0.9, 0.6, 0.3, 0.01, 0.4])
        await page.mouse.move(x + width * share, y + height / 2).then(() => frames(page, 2));
      const counts = await slider.evaluate((input, linked) => {
        const { rendered, links: now } = Object.assign(window.seen, { watching: false });
        const outside = rendered.filter((element) => element && !input.parentElement.parentElement.contains(element));
        return {
          inside: rendered.length - outside.length,
          outside: [...new Set(outside.map(({ textContent }) => textContent.slice(0, 30)))],
          compiled: now - linked,
        };
      }, links);
      await page.mouse.up();
      drags.push({ name, ...counts });
      show(
        `Dragging ${name}: ${counts.inside} renders in its control, ${counts.outside.length} outside, ${counts.compiled} shaders compiled.`,
      );
    }
  }
  expect([idle, drags.filter(({ inside, outside, compiled }) => !inside || outside.length || compiled)]).toEqual([
    0,
    [],
  ]);
});

it('encodes only the changed texture when publishing again', async () => {
  const { page } = await openChair();
  const publish = async () => {
    const since = Date.now();
    await publishFromEditor(page);
    // Each encoding leaves a record, even one whose bytes were there already.
    const records = shops.server
      .storedFiles()
      .filter((path) => path.includes('builds') && statSync(path).mtimeMs >= since);
    return records.map((path) => JSON.parse(readFileSync(path, 'utf8')).format).filter(Boolean);
  };
  const first = await publish();
  const image = await picture(quarters, 512).png().toBuffer();
  let uploading;
  await chooseFiles(page, () => void (uploading = execute(page, 'materials.uploadTexture', { slot: 'baseColor' })), {
    'new.png': image,
  });
  await uploading;
  const second = await publish();
  show(
    `The first Publish encodes ${first.length} images. After one texture edit: ${second.length} (${second.join(', ')}), for the web, its preview and AR.`,
  );
  expect(second).toHaveLength(3);
});

it('gives back GPU objects and heap over 30 models', async () => {
  const { page, id } = await openChair();
  const ids = await copyModel(
    shops.server,
    id,
    Array.from({ length: 33 }, (_, at) => ({ name: `Chair ${at}` })),
  );
  const folder = shops.server
    .storedFiles()
    .find((path) => path.includes(id))
    .split(id)[0];
  for (const copy of ids) cpSync(folder + id, folder + copy, { recursive: true });
  const devtools = await page.context().newCDPSession(page);
  const measureAfter = async (models) => {
    for (const model of models) await execute(page, 'model.open', { model });
    await frames(page, 10);
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize = 0 } = await devtools.send('Runtime.getHeapUsage');
    return { heap: usedSize + backingStorageSize, objects: await page.evaluate(() => window.seen.living.size) };
  };
  // The first few load code that the later ones reuse.
  const start = await measureAfter(ids.slice(0, 3));
  const end = await measureAfter(ids.slice(3));
  show(
    `After 30 more models: ${start.objects} → ${end.objects} GPU objects, ${(start.heap / 1e6).toFixed(1)} → ${(end.heap / 1e6).toFixed(1)} MB of heap.`,
  );
  expect(Math.max(end.objects / start.objects, end.heap / start.heap)).toBeLessThan(1.1);
});
