import { chromium } from 'playwright';
import { expect } from 'playwright/test';
import sharp from 'sharp';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/chromium.js';
import { PASSWORD, tokensOf } from './client';

/** Software WebGL on a busy machine is slow. */
const WAIT_MS = Number(process.env.WAIT_SECONDS ?? 60) * 1000;

/** Playwright's assertions, which wait for the page. */
export const eventually = expect.configure({ timeout: WAIT_MS });

export const launchBrowser = async () =>
  chromium.launch({ executablePath: await findChromium(), args: CHROMIUM_FLAGS });

/** A page in a new browser profile. `page.faults` collects uncaught errors, policy violations and calls to other hosts. */
export async function newPage(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(WAIT_MS);
  // Record the page's WebGL contexts, for tests that count draw calls or simulate a lost context.
  await context.addInitScript(() => {
    window.contexts = [];
    for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (kind, ...rest) {
        const made = getContext.call(this, kind, ...rest);
        if (made && kind === 'webgl2' && !window.contexts.includes(made)) window.contexts.push(made);
        return made;
      };
    }
  });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => /Content Security Policy|plugin .* failed|THREE\./.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    'request',
    (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(`fetched ${request.url()}`),
  );
  return Object.assign(page, { faults });
}

/** Goes to a page with a viewer, and waits for full quality. Rejects with the cause when the viewer fails. */
export async function openViewer(page, url) {
  await page.addInitScript(() => {
    addEventListener('complete', () => (window.outcome = 'complete'));
    addEventListener('error', ({ detail }) => detail && (window.outcome = JSON.stringify(detail)), true);
  });
  await page.goto(url);
  const outcome = await (await page.waitForFunction(() => window.outcome)).jsonValue();
  if (outcome !== 'complete') throw new Error(`The viewer failed: ${outcome}`);
}

export async function fillSignIn(page, email) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign In' }).click();
}

/** A page that is already signed in, with the tokens in local storage as Cognito's client keeps them. */
export async function signedInPage(browser, server, { email }, path = '/welcomePage', options = {}) {
  const { clientId, IdToken, AccessToken, RefreshToken } = await tokensOf(server, email);
  const { username } = JSON.parse(Buffer.from(AccessToken.split('.')[1], 'base64url').toString());
  const localStorage = Object.entries({
    LastAuthUser: username,
    [`${username}.idToken`]: IdToken,
    [`${username}.accessToken`]: AccessToken,
    [`${username}.refreshToken`]: RefreshToken,
  }).map(([key, value]) => ({ name: `CognitoIdentityServiceProvider.${clientId}.${key}`, value }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const page = await newPage(browser, { storageState, ...options });
  await page.goto(server.url + path);
  await page.waitForFunction(() => window.plinth);
  await page.getByRole('main').waitFor();
  return page;
}

export async function execute(page, id, args?) {
  await page.waitForFunction(() => window.plinth);
  return page.evaluate(
    ([command, values, limit]) =>
      Promise.race([
        window.plinth.execute(command, values),
        new Promise((_, reject) => setTimeout(() => reject(new Error(`${command} did not end`)), limit)),
      ]),
    [id, args, WAIT_MS * 3],
  );
}

export const settingsOf = async (page) => (await execute(page, 'model.inspect')).settings;

/** Opens the palette, and types each step followed by Enter. */
export async function runFromPalette(page, ...steps) {
  await page.keyboard.press('Control+k');
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  for (const step of steps) {
    await eventually(palette.getByRole('combobox')).toBeFocused();
    await page.keyboard.type(step);
    await eventually(palette.locator('[aria-selected=true]')).toBeEnabled();
    await page.keyboard.press('Enter');
  }
  await eventually(palette).toBeHidden();
}

export async function pixelsOf(locator, options?) {
  const { data, info } = await sharp(await locator.screenshot(options))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, ...info, at: (x, y) => [...data.subarray((y * info.width + x) * 3).subarray(0, 3)] };
}

/** The mean difference of two pictures' channels, from 0 to 255. */
export function difference(a, b) {
  if (a.data.length !== b.data.length) throw new Error(`${a.width}x${a.height} is not ${b.width}x${b.height}`);
  return a.data.reduce((sum, value, at) => sum + Math.abs(value - b.data[at]), 0) / a.data.length;
}
