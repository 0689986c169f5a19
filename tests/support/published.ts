import sharp from 'sharp';
import { newPage, openViewer } from './browser';
import { closeAfterTest } from './page';

export function glbJson(glb) {
  const bytes = Buffer.from(glb);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString());
}

/** The live release's first variant, and a reader of its files. */
export async function publishedVariant(server, id) {
  const release = await (await fetch(`${server.url}/cdn/${id}/release.json`)).json();
  const read = async ({ file }) =>
    Buffer.from(await (await fetch(`${server.url}/cdn/${release.companyId}/${id}/parts/${file}`)).arrayBuffer());
  return { release, variant: release.variants[0], read };
}

/** Opens the viewer as a visitor, and waits for full quality. */
export async function visit(browser, viewerUrl, { hide = 'all', ...options } = {}) {
  const page = closeAfterTest(await newPage(browser, { viewport: { width: 400, height: 400 }, ...options }));
  await openViewer(page, `${viewerUrl}&hide=${hide}`);
  return page;
}

/** The middle square of a picture at one small size, so that pictures of different sizes can be compared. */
export async function middleOf(picture, side = 64) {
  const data = await sharp(picture).resize(side, side, { fit: 'cover' }).removeAlpha().raw().toBuffer();
  return {
    data,
    width: side,
    height: side,
    at: (u, v) => [...data.subarray((Math.floor(v * side) * side + Math.floor(u * side)) * 3).subarray(0, 3)],
  };
}

/** The 3D picture of a visitor's page or of the editor, without the editor's controls over it. */
export async function canvasOf(page, side = undefined) {
  if (page.url().includes('/viewer?')) return middleOf(await page.screenshot(), side);
  const canvas = page.locator('canvas');
  const isolate = (on) =>
    canvas.evaluate((element, shown) => {
      document.body.style.visibility = shown ? 'hidden' : '';
      element.style.visibility = shown ? 'visible' : '';
      return element.getBoundingClientRect().toJSON();
    }, on);
  const picture = await page.screenshot({ clip: await isolate(true) });
  await isolate(false);
  return middleOf(picture, side);
}
