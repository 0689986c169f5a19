// The palette with 5,000 entries, beside JupyterLab's. Run by `npm run bench`.
import { join } from 'node:path';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { settled } from '../tests/support/accessibility';
import { newPage } from '../tests/support/browser';
import { exposeServices } from '../tests/support/page-services';
import { setUpShops } from '../tests/support/shop';
import { show } from './load';

const FRAME_MS = 1000 / 60;
const words = (text) => text.split(' ');
const VERBS = words('Show Hide Rotate Resize Export Select Reset Paint Measure Align');
const KINDS = words('oak walnut velvet linen steel brass marble glass rattan leather');
const THINGS = words('chair sofa table lamp shelf stool bench mirror rug cabinet');
const PARTS = words('leg seat back frame top');
const TITLES = VERBS.flatMap((verb) =>
  KINDS.flatMap((kind) => THINGS.flatMap((thing) => PARTS.map((part) => `${verb} the ${kind} ${thing} ${part}`))),
);
/** Each is typed and then erased, a key at a time: broad, narrow, out of order, initials, no match, and with values. */
const QUERIES = ['re', 'paint the oak chair', 'leg velvet', 'rtws', 'zzzq', 'align brass lamp top 12', 'roughness 0.4'];

const shops = setUpShops();

/** Runs in the page. Times each key from its event to the end of the layout of the list's last change. */
function watch(list) {
  let pressed;
  window.addEventListener('keydown', ({ timeStamp }) => ([pressed, window.latency] = [timeStamp, undefined]), true);
  const laidOut = () => {
    document.querySelector(list).getBoundingClientRect();
    window.latency = performance.now() - pressed;
  };
  new MutationObserver(laidOut).observe(document.querySelector(list), {
    childList: true,
    characterData: true,
    subtree: true,
  });
  // A key may leave the list as it was.
  window.addEventListener('input', () => queueMicrotask(laidOut));
}

async function typeAll(page, list, name) {
  await page.evaluate(watch, list);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    1000 * (await devtools.send('Performance.getMetrics')).metrics.find((each) => each.name === 'TaskDuration').value;
  const times = [];
  const work = [];
  for (const key of QUERIES.flatMap((query) => [...query, ...Array(query.length).fill('Backspace')])) {
    const before = await busy();
    await page.keyboard.press(key);
    times.push(
      await page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        return window.latency;
      }),
    );
    work.push((await busy()) - before);
  }
  summarise(`${name}, processor time of the page's thread over the three frames after a key`, work);
  return summarise(`${name}, from a key to its results`, times);
}

function summarise(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, p95, most] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * times.length) - 1]);
  const late = times.filter((time) => time > FRAME_MS).length;
  show(
    `${name}: median ${median.toFixed(1)} ms, 95th percentile ${p95.toFixed(1)} ms, slowest ${most.toFixed(1)} ms, ${late} of ${times.length} over a frame.`,
  );
  return { median, p95 };
}

async function plinth() {
  const { page } = await shops.openEditor({ reducedMotion: 'reduce' });
  await page.evaluate(exposeServices);
  await page.evaluate((titles) => {
    // Every fifth takes a number, which may be typed after its name.
    const [plain, valued] = ['history.undo', 'library.setSearchDelay'].map(
      (id) => window.service('commands').find(id).args,
    );
    const commands = titles.map((_, at) => ({
      kind: 'action',
      id: `many.${at}`,
      args: at % 5 < 4 ? plain : valued,
      run() {},
    }));
    const en = Object.fromEntries(titles.map((title, at) => [`many.${at}`, title]));
    return window
      .service('plugins')
      .load([{ id: 'many', load: async () => ({ id: 'many', commands, strings: { en } }) }]);
  }, TITLES);
  await settled(page);
  const opening = await page.evaluate(async () => {
    const since = performance.now();
    await window.plinth.execute('palette.open');
    while (!document.querySelector('[cmdk-item]')) await new Promise(requestAnimationFrame);
    return performance.now() - since;
  });
  await settled(page);
  const times = await typeAll(page, '[cmdk-list]', 'Plinth');
  show(`Plinth's palette first opens in ${opening.toFixed(0)} ms.`);
  await page.keyboard.type('paint the oak chair');
  expect(await page.locator('[cmdk-item]').allInnerTexts()).toEqual(
    expect.arrayContaining(['Paint the oak chair seat']),
  );
  await page.close();
  return times;
}

async function jupyterLab() {
  const lib = { entry: join(import.meta.dirname, 'workbench/lumino-palette.js'), formats: ['iife'], name: 'peer' };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  const page = await newPage(shops.browser);
  onTestFinished(() => page.context().close());
  await page.addScriptTag({ content: output[0].code });
  await page.evaluate((titles) => window.showPalette(titles), TITLES);
  await page.locator('.lm-CommandPalette-item').first().waitFor();
  return typeAll(page, '.lm-CommandPalette-content', "JupyterLab's palette");
}

it('answers a keystroke within one frame, with 5,000 entries', async () => {
  expect(TITLES).toHaveLength(5000);
  const own = await plinth();
  const peer = await jupyterLab();
  expect(own.p95).toBeLessThan(FRAME_MS);
  expect(own.median).toBeLessThan(peer.median);
});
