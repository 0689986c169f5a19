import { difference, pixelsOf } from '../../tests/support/browser';
import { measureLoad, measureOrbit, VIEW } from './meter';
import { modelViewerPage, plinthPage } from './sides';

const FIGURES = {
  firstBytes: 'Bytes before the first interactive frame',
  firstMs: 'Time to that frame',
  fullBytes: 'Bytes to full quality',
  fullMs: 'Time to full quality',
  frameMs: 'Frame time while orbiting',
  shadedMs: 'The same, with a shadow on both sides',
};
/**
 * Of 255. Past this, one side is not showing the same product in the same place, and its frames mean nothing. The two
 * studios alone put polished metal 6.4 apart.
 */
const MOST_DIFFERENCE = 7;

async function measure(browser, url, last) {
  const { page, first, full } = await measureLoad(browser, url, last);
  const camera = await page.evaluate(() => document.querySelector('plinth-viewer')?.camera);
  const picture = await pixelsOf(page, {
    style: 'plinth-viewer::part(button), plinth-viewer::part(hint), plinth-viewer::part(variants) { display: none }',
  });
  const { ms: frameMs, idleDraws, width, height } = await measureOrbit(page);
  // Plinth draws a shadow by default, and model-viewer does not.
  if (!camera) await page.locator('model-viewer').evaluate((viewer) => (viewer.shadowIntensity = 1));
  const shadedMs = camera ? frameMs : (await measureOrbit(page)).ms;
  await page.context().close();
  if (page.faults.length) throw new Error(page.faults.join('\n'));
  if (width !== VIEW.width || height !== VIEW.height) throw new Error(`${url} drew at ${width}x${height}`);
  return {
    firstBytes: first.bytes,
    firstMs: first.ms,
    fullBytes: full.bytes,
    fullMs: full.ms,
    frameMs,
    shadedMs,
    idleDraws,
    camera,
    picture,
  };
}

/** One product on each side in turn, so that both meet the same load on the machine. */
export async function compare({ browser, server, site }, name, id, glb) {
  const plinth = await measure(browser, plinthPage(site, server, id), 'complete');
  const peer = await measure(browser, modelViewerPage(site, name, glb, plinth.camera), 'load');
  const unlike = difference(plinth.picture, peer.picture);
  if (unlike > MOST_DIFFERENCE) throw new Error(`The two pictures of ${name} differ by ${unlike}`);
  return { name, plinth, peer, unlike };
}

const meanOf = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const ratio = ({ plinth, peer }, figure) => plinth[figure] / peer[figure];

export const ratiosOf = (rows) =>
  Object.fromEntries(Object.keys(FIGURES).map((figure) => [figure, meanOf(rows.map((row) => ratio(row, figure)))]));

/** Markdown: the geometric means, then each product's ratios. */
export function tablesOf(rows) {
  const table = (head, lines) =>
    [head, head.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const times = (value) => `${value.toFixed(2)}x`;
  const figures = Object.keys(FIGURES);
  const summary = figures.map((figure) => {
    const mean = (side) => meanOf(rows.map((row) => row[side][figure]));
    const amount = (side) =>
      figure.endsWith('Bytes') ? `${Math.round(mean(side) / 1000)} kB` : `${Math.round(mean(side))} ms`;
    return [
      FIGURES[figure],
      amount('plinth'),
      amount('peer'),
      times(ratiosOf(rows)[figure]),
      times(Math.max(...rows.map((row) => ratio(row, figure)))),
    ];
  });
  return [
    table(['Figure', 'Plinth', 'model-viewer', 'Ratio', 'Worst product'], summary),
    table(
      ['Product', ...Object.values(FIGURES), 'Mean difference of the pictures, of 255'],
      rows.map((row) => [row.name, ...figures.map((figure) => times(ratio(row, figure))), row.unlike.toFixed(1)]),
    ),
  ].join('\n\n');
}
