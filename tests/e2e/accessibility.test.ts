// Opens every route that a plugin declares: axe must find nothing serious, and nothing may overflow on a phone.
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { plugins } from '../../plugins.json';
import builtin from '../../src/workbench/builtin';
import { faultsOf, seriousFindings } from '../support/accessibility';
import { eventually, execute, newPage, signedInPage } from '../support/browser';
import { confirmedUser, newEmail, shopOwner } from '../support/client';
import { invite } from '../support/identity';
import { boxGlb } from '../support/models';
import { setUpShops } from '../support/shop';

// The plugins are written for a browser, and are read here only for what they declare.
vi.hoisted(() => vi.stubGlobal('location', new URL('http://127.0.0.1')));
afterAll(() => vi.unstubAllGlobals());

const MODULES = import.meta.glob('../../src/plugins/*/index.ts', { eager: true, import: 'default' });
const PLUGINS = [builtin, ...plugins.map((id) => MODULES[`../../src/plugins/${id}/index.ts`])];
const ROUTES = PLUGINS.flatMap(({ routes = [] }) => routes);
const TOOLS = PLUGINS.flatMap(({ panels = [] }) => panels).filter(({ dock }) => dock !== 'main');

const shops = setUpShops();
const pages = {};
let params;
beforeAll(async () => {
  const { server, browser } = shops;
  const owner = await shopOwner(server);
  const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
  await owner.publish(id);
  const newcomer = await confirmedUser(server);
  const { token } = await invite(owner, 'MEMBER', newcomer.email);
  params = { token, uuid: id, modelFileType: 'glb', variant: 0, newModel: false, username: 'nobody', code: '123456' };
  const options = { reducedMotion: 'reduce' };
  pages.member = await signedInPage(browser, server, owner, '/welcomePage', options);
  pages.newcomer = await signedInPage(browser, server, newcomer, '/onboarding', options);
  pages.visitor = await newPage(browser, options);
  await pages.visitor.goto(`${server.url}/login`);
});
afterAll(() => Promise.all(Object.values(pages).map((page) => page.context().close())));

/** How to open pages that cannot be reached by their address. */
const OPENERS = { '/enterOTP': (page) => execute(page, 'auth.sendCode', { email: newEmail() }) };
/** Pages that redirect at once. Their destination is checked instead. */
const REDIRECTS = { '/callback': '/login', '/logout': '/login', '/shopify/callback': '/onboarding' };

const rolesFor = (route) =>
  'panel' in route
    ? ['member', ...(route.visitorPage ? ['visitor'] : [])]
    : [Array.isArray(route.access) ? 'newcomer' : 'visitor'];

it.each(ROUTES.flatMap((route) => rolesFor(route).map((who) => [route.path, who])))(
  '%s, for a %s',
  async (pattern, who) => {
    const page = pages[who];
    const path = pattern.replace(/:(\w+)/g, (_, name) => params[name]);
    await (OPENERS[pattern]?.(page) ?? execute(page, 'navigation.go', { path }));
    const arrived = () => eventually(page).toHaveURL(({ pathname }) => pathname === (REDIRECTS[pattern] ?? path));
    await arrived();
    expect(await faultsOf(page)).toEqual([]);
    await arrived();
  },
);

it("each of the editor's tools", { tags: 'long' }, async () => {
  const page = pages.member;
  await execute(page, 'model.open', { model: params.uuid });
  async function* tools() {
    // A panel for one kind of product is checked with that product, in its plugin's tests.
    for (const { id } of TOOLS.filter(({ when }) => !when)) {
      await execute(page, 'panel.open', { panel: id });
      yield `#panel-${id}`;
    }
  }
  expect(TOOLS.length).toBeGreaterThan(10);
  expect(await faultsOf(page, tools)).toEqual([]);
});

it('the palette, the menus and the notifications', async () => {
  const page = pages.member;
  await execute(page, 'navigation.go', { path: '/welcomePage' });
  async function* popUps() {
    for (const name of ['Command palette', 'Settings', 'Panels', /^Notifications/]) {
      await page.getByRole('button', { name }).first().click();
      yield '[role=dialog], [role=menu]';
      await page.keyboard.press('Escape');
    }
  }
  expect(await faultsOf(page, popUps)).toEqual([]);
});

it('the editor, while its model is still loading', async () => {
  const { page, path } = await shops.openEditor();
  await page.route(/\/api\/model\//, () => undefined);
  await page.goto(shops.server.url + path);
  await eventually(page.locator('#panel-details').getByRole('progressbar')).toBeAttached();
  expect(await seriousFindings(page, 'html')).toEqual([]);
});
