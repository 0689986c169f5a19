// A company with a store, as a program drives it through the API.
import { get } from 'node:https';
import { vi } from 'vitest';
import { shopOwner } from '../client';
import { loopbackCertificate } from '../https';
import { boxGlb } from '../models';
import { photo } from '../photos';
import { editDocument } from '../viewer';

/** With a Stripe key rugs cost credits. Nothing in a sync calls Stripe, and the address is the stand-in's. */
export const paidCredits = (shopify, welcome) => ({
  PLINTH_STRIPE_KEY: 'sk_test_unused',
  PLINTH_STRIPE_WEBHOOK_SECRET: 'whsec_unused',
  PLINTH_STRIPE_URL: shopify.url,
  PLINTH_WELCOME_CREDITS: String(welcome),
  PLINTH_DEFAULT_PLAN: 'ENTERPRISE',
});

/** Another for each `seed`, so that no two products share a result. */
export const smallPhoto = (seed = 0) =>
  photo({ width: 160, height: 230, margin: 40 })
    .modulate({ hue: (seed * 37) % 360, saturation: 1 - (seed % 7) / 50 })
    .jpeg()
    .toBuffer();

export const until = (check, timeout = 100_000) => vi.waitFor(check, { timeout, interval: 100 });

/** Uploads a box with a variant for each SKU. */
export async function modelWithSkus(owner, name, skus, details = {}) {
  const { id } = await owner.upload({ 'box.glb': await boxGlb() }, { name });
  await editDocument(owner, id, (scene, slice) => {
    scene.slices.details = slice({ name, ...details });
    scene.variants = skus.map((sku, index) => ({
      index,
      slices: { variant: slice({ variantName: `Size ${index}`, sku }) },
    }));
  });
  return id;
}

/** The query that Shopify sends a merchant back with. */
export const approve = (url) =>
  new Promise((resolve, reject) =>
    get(url, { ca: loopbackCertificate().cert }, (answer) =>
      resolve(new URL(answer.resume().headers.location).search),
    ).on('error', reject),
  );

export async function merchantOf(server, store, given?) {
  const owner = given ?? (await shopOwner(server));
  const call = (method, path, body?) => owner.api(method, `/company/${owner.companyId}${path}`, body);
  async function must(...request) {
    const { status, body } = await call(...request);
    if (status !== 200) throw new Error(`${status}: ${body.message}`);
    return body;
  }

  const merchant = {
    ...owner,
    call,
    must,
    store: () => must('GET', '/shopify'),
    setUp: (settings = {}) =>
      must('PUT', '/shopify', {
        shopifyStoreUrl: store.shop,
        productUrlPrefix: `${store.domain}/products`,
        rugs: true,
        wallart: true,
        ...settings,
      }),
    connect: () =>
      must('POST', '/shopify/connection', { clientId: store.customApp.id, clientSecret: store.customApp.secret }),
    approve: async () => approve((await must('POST', '/shopify/authorization')).url),

    /** Waits until the server has nothing left to do for the company. */
    async settled(timeout?) {
      await until(async () => {
        const tasks = await server.sql(
          `select kind from jobs where company_id = '${owner.companyId}' and kind like 'shopify.%' and state != 'failed'`,
        );
        if (tasks.length) throw new Error(`Still to do: ${tasks.map(({ kind }) => kind)}`);
      }, timeout);
      return (await merchant.store()).sync;
    },
    async sync(how = {}) {
      await must('POST', '/sync', { shopifyStoreUrl: store.shop, ...how });
      return merchant.settled();
    },

    /** By their titles. */
    async products(query = '') {
      const { items } = await must('GET', `/shopify/products?limit=500&${query}`);
      return Object.fromEntries(items.map((product) => [product.title, product]));
    },
    /** Oldest first, without the welcome. */
    async ledger() {
      const sql = `select reason, amount, note from credit_entries where company_id = '${owner.companyId}' and reason != 'welcome' order by position`;
      return (await server.sql(sql)).map(({ reason, amount, note }) => `${reason} ${amount} ${note}`);
    },
    find: async (query) =>
      (await fetch(`${server.url}/cdn/${owner.companyId}/find.json?${new URLSearchParams(query)}`)).json(),
    release: async (id) => (await fetch(`${server.url}/cdn/${id}/release.json`)).json(),
  };
  return merchant;
}
