// Small steps and checks that most browser tests share.
import { readFile } from 'node:fs/promises';
import { expect, onTestFinished } from 'vitest';
import { eventually, newPage } from './browser';

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const press = (within, name) => button(within, name).click();

export async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const expectText = (page, text) => eventually(page.getByText(text).first()).toBeVisible();
export const expectPath = (page, path) => eventually(page).toHaveURL((url) => url.pathname === path);

/** Runs `start`, and returns the file that it downloads. */
export async function download(page, start) {
  const [file] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** Collects the addresses of the page's requests that contain `part`, from now on. */
export function recordRequests(page, part) {
  const urls = [];
  page.on('request', (request) => request.url().includes(part) && urls.push(request.url()));
  return urls;
}

/** A test that causes faults on purpose sets `page.expectedFaults` to a pattern for them. */
export function expectNoFaults({ faults, expectedFaults }) {
  expect(faults.filter((fault) => !expectedFaults?.test(fault))).toEqual([]);
}

/** Closes the page when the test ends, and fails the test if the page had faults. */
export function closeAfterTest(page) {
  onTestFinished(async () => {
    await page.context().close();
    expectNoFaults(page);
  });
  return page;
}

/** Opens an address in a new browser profile, for the current test. */
export async function signedOutPage(browser, url, options?) {
  const page = closeAfterTest(await newPage(browser, options));
  await page.goto(url);
  return page;
}
