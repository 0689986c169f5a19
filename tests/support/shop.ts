import { afterAll, beforeAll } from 'vitest';
import { execute, launchBrowser, signedInPage } from './browser';
import { shopOwner } from './client';
import { boxGlb } from './models';
import { closeAfterTest, signedOutPage } from './page';
import { startServer } from './server';

/**
 * A server and a browser for one test file. `open` and `openEditor` create a new company, so tests share no data.
 * Each page is closed, and checked for faults, when its test ends.
 */
export function setUpShops(prepareSettings = async () => ({})) {
  const shops = {
    server: undefined,
    browser: undefined,

    async page(owner, path, options?) {
      return closeAfterTest(await signedInPage(shops.browser, shops.server, owner, path, options));
    },

    signedOut: (path, options?) => signedOutPage(shops.browser, shops.server.url + path, options),

    async open(path, options?) {
      const owner = await shopOwner(shops.server);
      return { owner, page: await shops.page(owner, path, options) };
    },

    async openEditor(options?, files?) {
      const owner = await shopOwner(shops.server);
      const { id } = await owner.upload(files ?? { 'Crate.glb': await boxGlb() });
      const path = `/editor/glb/${id}/0/false`;
      const page = await shops.page(owner, path, options);
      await execute(page, 'model.inspect');
      return { owner, id, path, page };
    },
  };
  beforeAll(async () => {
    [shops.server, shops.browser] = await Promise.all([prepareSettings().then(startServer), launchBrowser()]);
  });
  afterAll(() => Promise.all([shops.server.remove(), shops.browser.close()]));
  return shops;
}
