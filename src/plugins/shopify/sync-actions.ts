import { z } from 'zod';
import { getModel } from '../../contracts/api/models';
import {
  attachStoreMedia,
  linkStoreProduct,
  PRODUCT_FILTERS,
  stopSync,
  syncStore,
  updateStore,
} from '../../contracts/api/shopify';
import type { Sync } from '../../contracts/shopify';
import { defineAction, messageOf, type Choice, type Condition, type Resolve } from '../../core';
import { API, ApiError, editorPath, hasScope, I18N, MESSAGES } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import { isOffered, mayChange, saveForm, showStep } from './set-up-actions';
import { isRunning, tally, WIZARD } from './wizard';

const POLL_MS = 500;

const mayRead = hasScope('modelR');
const mayMake = hasScope('modelW');
const isConnected: Condition = (get) => {
  const { store } = get(WIZARD).state;
  return !store || store.connection?.state === 'connected' || 'shopify.reason.notConnected';
};
const maySync: Condition[] = [
  mayMake,
  isOffered,
  isConnected,
  (get) => !isRunning(get(WIZARD).state.store?.sync) || 'shopify.reason.running',
];

/** Resolves once the store is read. A sync outlives a restart of the server, and so does this wait. */
async function read(get: Resolve, how: { preview?: boolean; maxCredits?: number }): Promise<Sync> {
  const wizard = get(WIZARD);
  await saveForm(get);
  await showStep(get, 3);
  const body = { shopifyStoreUrl: wizard.form.shopifyUrl, ...how };
  try {
    let { sync } = wizard.receive(await get(API).call(syncStore, { params: wizard.params, body }));
    while (sync.state === 'reading') {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const store = await wizard.load().catch((error: unknown) => {
        if (!(error instanceof ApiError) || (error.status > 0 && error.status <= 500)) throw error;
      });
      sync = store?.sync ?? sync;
    }
    if (sync.state === 'failed') throw new Error(sync.message);
    await wizard.list();
    return sync;
  } catch (error) {
    throw new Error(`${get(I18N).t('shopify.syncFailed')} ${messageOf(error)}`, { cause: error });
  }
}

export const preview = defineAction({
  id: 'shopify.preview',
  when: maySync,
  run: (_, get) => read(get, { preview: true }),
});

export const sync = defineAction({
  id: 'shopify.sync',
  when: maySync,
  async run(_, get) {
    // Only a price that the page has shown is agreed to.
    const shown = get(WIZARD).state.store?.sync;
    const waiting =
      shown && shown.state !== 'failed' && tally(shown, ({ state }) => state === 'planned' || state === 'stopped');
    const result = await read(get, { maxCredits: waiting ? waiting.credits : 0 });
    if (result.state === 'making' || result.state === 'done')
      get(MESSAGES).show('success', get(I18N).t('shopify.synced'));
    return result;
  },
});

export const stop = defineAction({
  id: 'shopify.stop',
  when: [mayMake, (get) => isRunning(get(WIZARD).state.store?.sync) || 'shopify.reason.notRunning'],
  run: async (_, get) => void get(WIZARD).receive(await get(API).call(stopSync, { params: get(WIZARD).params })),
});

export const setAutomatic = defineAction({
  id: 'shopify.setAutomatic',
  args: z.object({ automatic: z.boolean() }),
  when: [mayChange],
  run: async (body, get) =>
    void get(WIZARD).receive(await get(API).call(updateStore, { params: get(WIZARD).params, body })),
});

export const checkCredits = defineAction({
  id: 'shopify.checkCredits',
  hidden: true,
  when: [hasScope('companyR')],
  run: (_, get) => get(NAVIGATION).go('/creditBalance'),
});

export const show = defineAction({
  id: 'shopify.showProducts',
  args: z.object({ filter: z.enum(PRODUCT_FILTERS), search: z.string().max(200), offset: z.int().min(0) }).partial(),
  hidden: true,
  when: [mayRead],
  run(args, get) {
    const wizard = get(WIZARD);
    wizard.change({ query: { ...wizard.state.query, offset: 0, ...args } });
    return wizard.list();
  },
});

const product = z.int().min(1);
const onScreen = (get: Resolve): Choice[] =>
  (get(WIZARD).state.products?.items ?? []).map(({ id, title }) => ({ value: id, label: title }));
const hasProducts: Condition = (get) => onScreen(get).length > 0 || 'shopify.reason.noProducts';

export const chooseModel = defineAction({
  id: 'shopify.chooseModel',
  args: z.object({ product }),
  when: [mayMake, hasProducts],
  choices: { product: onScreen },
  async run(args, get) {
    const linking = get(WIZARD).state.products?.items.find(({ id }) => id === args.product);
    if (!linking) throw new Error(get(I18N).t('shopify.reason.noProducts'));
    get(WIZARD).change({ linking });
    await showStep(get, 3);
  },
});

export const closeChooser = defineAction({
  id: 'shopify.closeChooser',
  hidden: true,
  run: (_, get) => get(WIZARD).change({ linking: undefined }),
});

export const link = defineAction({
  id: 'shopify.link',
  args: linkStoreProduct.body.extend({ product }),
  hidden: true,
  when: [mayMake],
  async run({ product: productId, model }, get) {
    const wizard = get(WIZARD);
    await get(API).call(linkStoreProduct, { params: { ...wizard.params, productId }, body: { model } });
    wizard.change({ linking: undefined });
    await wizard.refresh();
  },
});

export const attach = defineAction({
  id: 'shopify.attach',
  args: z.object({ product, attached: z.boolean() }),
  when: [mayMake, isConnected],
  choices: { product: onScreen },
  async run({ product: productId, attached }, get) {
    await get(API).call(attachStoreMedia, { params: { ...get(WIZARD).params, productId }, body: { attached } });
    await get(WIZARD).refresh();
  },
});

export const openModel = defineAction({
  id: 'shopify.openModel',
  args: z.object({ model: z.uuid() }),
  hidden: true,
  when: [mayRead],
  run: async ({ model: uuid }, get) =>
    get(NAVIGATION).go(editorPath(await get(API).call(getModel, { params: { uuid } }))),
});
