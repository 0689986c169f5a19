import { readGlb } from '../../src/pipeline/io';
import { execute, newPage, openViewer, pixelsOf } from './browser';
import { closeAfterTest } from './page';

/** Page options for comparing pictures: no motion, and `canvasPixels` may inject its style. */
export const STILL = { reducedMotion: 'reduce', bypassCSP: true, viewport: { width: 1100, height: 620 } };

/** Runs `start`, and answers the file picker that it opens. */
export async function chooseFiles(page, start, files) {
  const [picker] = await Promise.all([page.waitForEvent('filechooser'), start()]);
  await picker.setFiles(
    Object.entries(files).map(([name, buffer]) => ({ name, mimeType: '', buffer: Buffer.from(buffer) })),
  );
}

export const fetchBytes = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
export const fetchModel = async (url) => readGlb(await fetchBytes(url));

export async function publishFromEditor(page) {
  const published = await execute(page, 'publishing.publish');
  await execute(page, 'publishing.close');
  return published;
}

/** The canvas alone, without the controls over it. */
export const canvasPixels = (page) =>
  pixelsOf(page.locator('canvas').first(), {
    style:
      '[role=toolbar], [role=listbox], [role=alert], [role=status], [data-portal-node], figure, button { visibility: hidden !important }',
  });

/** What a visitor sees at full quality, at the size of an editor's picture. */
export async function visitorPixels(browser, url, { width, height }) {
  const page = closeAfterTest(await newPage(browser, { ...STILL, viewport: { width, height } }));
  await openViewer(page, `${url}&hide=all`);
  return pixelsOf(page, { animations: 'disabled' });
}

/** The colour half-way down the left edge, where a viewer has no controls. */
export async function backgroundOf(locator) {
  const pixels = await pixelsOf(locator);
  return pixels.at(6, pixels.height >> 1);
}

/** How many WebGL draw calls the page makes in the next 20 frames. */
export const countDraws = (page) =>
  page.evaluate(async () => {
    const { prototype } = WebGL2RenderingContext;
    const { drawElements } = prototype;
    let count = 0;
    prototype.drawElements = () => count++;
    for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
    prototype.drawElements = drawElements;
    return count;
  });
