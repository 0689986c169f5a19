// Loads a page as a shopper's browser would, and measures Plinth and model-viewer by the same means.
import { newPage } from '../../tests/support/browser';

export const VIEW = { width: 800, height: 600 };
const NETWORK = { offline: false, latency: 100, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };
const ORBIT_FRAMES = 9;

/** Runs in the page. A frame counts only once the GPU has finished it, which reading a pixel waits for. */
function instrument() {
  const meter = (window.meter = { contexts: [], draws: 0, marks: {} });
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, ...options) {
      const context = getContext.call(this, kind, ...options);
      if (context && kind.startsWith('webgl') && !meter.contexts.includes(context)) meter.contexts.push(context);
      return context;
    };
  }
  const gl2 = WebGL2RenderingContext.prototype;
  for (const name of ['drawElements', 'drawElementsInstanced', 'drawArrays']) {
    const draw = gl2[name];
    gl2[name] = function (...values) {
      meter.draws++;
      return draw.apply(this, values);
    };
  }
  meter.finish = () =>
    meter.contexts.forEach((gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)));
  const mark = ({ type, target }) => {
    if (!target.localName?.endsWith('-viewer')) return;
    meter.finish();
    meter.marks[type] ??= performance.now();
  };
  for (const type of ['load', 'complete']) document.addEventListener(type, mark, true);
}

/** With a cold cache. `last` is the element's event for full quality. Bytes are all that came, headers included. */
export async function measureLoad(browser, url, last) {
  const page = await newPage(browser, { viewport: VIEW });
  await page.addInitScript(instrument);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', NETWORK);
  const requests = new Map();
  let toWallClock;
  devtools.on('Network.requestWillBeSent', ({ requestId, request, timestamp, wallTime }) => {
    toWallClock ??= wallTime - timestamp;
    if (request.url.startsWith('http')) requests.set(requestId, { bytes: 0 });
  });
  devtools.on('Network.responseReceived', ({ requestId, response: { timing } }) => {
    if (requests.has(requestId))
      requests.get(requestId).firstByte = timing.requestTime + timing.receiveHeadersEnd / 1000;
  });
  devtools.on('Network.loadingFinished', ({ requestId, encodedDataLength }) => {
    if (requests.has(requestId)) requests.get(requestId).bytes = encodedDataLength;
  });
  await page.goto(url, { waitUntil: 'commit' });
  await page.waitForFunction((type) => window.meter?.marks[type], last, { polling: 100, timeout: 240_000 });
  await page.waitForLoadState('networkidle');
  const { marks, origin } = await page.evaluate(() => ({ marks: window.meter.marks, origin: performance.timeOrigin }));
  await devtools.detach();
  // A response that had begun to arrive counts whole.
  const at = (ms) => {
    const arrived = [...requests.values()].filter(({ firstByte }) => (firstByte + toWallClock) * 1000 - origin <= ms);
    return { ms, bytes: arrived.reduce((sum, { bytes }) => sum + bytes, 0) };
  };
  return { page, first: at(marks.load), full: at(marks[last]) };
}

/** The median time of a finished frame while the camera goes round, and the draw calls of a second at rest after it. */
export function measureOrbit(page) {
  return page.evaluate(async (frames) => {
    const viewer = document.querySelector('plinth-viewer, model-viewer');
    const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const { meter } = window;
    const times = [];
    for (let frame = 0; frame < frames; frame++) {
      const start = performance.now();
      const draws = meter.draws;
      const azimuth = 40 + (frame * 360) / frames;
      if (viewer.setCamera) await viewer.setCamera({ azimuth }, { animate: false });
      else {
        viewer.cameraOrbit = viewer.cameraOrbit.replace(/^\S+/, `${azimuth}deg`);
        await viewer.updateComplete;
        viewer.jumpCameraToGoal();
      }
      while (meter.draws === draws) await nextFrame();
      meter.finish();
      times.push(performance.now() - start);
    }
    await wait(300);
    const { draws } = meter;
    await wait(700);
    const gl = meter.contexts.at(-1);
    const [, , width, height] = gl.getParameter(gl.VIEWPORT);
    return { ms: times.toSorted((a, b) => a - b)[frames >> 1], idleDraws: meter.draws - draws, width, height };
  }, ORBIT_FRAMES);
}
