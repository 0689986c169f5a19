import { z } from 'zod';
import { getModel } from '../../contracts/api/models';
import {
  attachStoreMedia,
  getStore,
  linkStoreProduct,
  listStoreProducts,
  PRODUCT_FILTERS,
  stopSync,
  syncStore,
  updateStore,
} from './contract/endpoints';
import { MessageError, toMessage } from '../../contracts/message';
import { joined } from '../../contracts/messages';
import type { StoreProduct, Sync } from './contract/shopify';
import { defineAction, type Choice, type Condition, type Resolve } from '../../core';
import { API, editorPath, hasScope, I18N, MESSAGES, QUERIES } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import { isOffered, mayChange, saveForm, showStep } from './set-up-actions';
import { causeOf, isRunning, tally, WIZARD } from './wizard';

const POLL_MS = 500;

const mayRead = hasScope('modelR');
const mayMake = hasScope('modelW');
const isConnected: Condition = (get) => {
  const store = get(WIZARD).store.data;
  return !store || store.connection?.state === 'connected' || 'shopify.reason.notConnected';
};
const maySync: Condition[] = [
  mayMake,
  isOffered,
  isConnected,
  (get) => !isRunning(get(WIZARD).store.data?.sync) || 'shopify.reason.running',
];

/** Starts a sync, and resolves once the store is read. A sync survives a restart of the server, so the wait does too. */
async function read(get: Resolve, how: { preview?: boolean; maxCredits?: number }): Promise<Sync> {
  const wizard = get(WIZARD);
  await saveForm(get);
  await showStep(get, 3);
  const body = { shopifyStoreUrl: wizard.form.shopifyUrl, ...how };
  try {
    const { params } = wizard;
    wizard.store.set(await get(API).call(syncStore, { params, body }));
    const { sync } = await get(QUERIES).until(
      getStore,
      { params },
      { done: (store) => store.sync.state !== 'reading', everyMs: POLL_MS, outageMs: Infinity },
    );
    wizard.markShown(sync);
    if (sync.state === 'failed') throw new MessageError(causeOf(sync)!);
    await wizard.products.fetch();
    return sync;
  } catch (error) {
    const messages = [get(I18N).message('shopify.syncFailed'), toMessage(error)];
    throw new MessageError(joined.sentences({ messages }), { cause: error });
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
    // The user agrees only to the price that the page has shown.
    const shown = get(WIZARD).shownSync;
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
  when: [mayMake, (get) => isRunning(get(WIZARD).store.data?.sync) || 'shopify.reason.notRunning'],
  run: async (_, get) => get(WIZARD).store.set(await get(API).call(stopSync, { params: get(WIZARD).params })),
});

export const setAutomatic = defineAction({
  id: 'shopify.setAutomatic',
  args: z.object({ automatic: z.boolean() }),
  when: [mayChange],
  run: async (body, get) =>
    get(WIZARD).store.set(await get(API).call(updateStore, { params: get(WIZARD).params, body })),
});

const CREDITS_PATH = '/creditBalance';

export const checkCredits = defineAction({
  id: 'shopify.checkCredits',
  hidden: true,
  when: [hasScope('companyR'), (get) => get(NAVIGATION).canGo(CREDITS_PATH) || 'shopify.noCredits'],
  run: (_, get) => get(NAVIGATION).go(CREDITS_PATH),
});

export const show = defineAction({
  id: 'shopify.showProducts',
  args: z.object({ filter: z.enum(PRODUCT_FILTERS), search: z.string().max(200), offset: z.int().min(0) }).partial(),
  hidden: true,
  when: [mayRead],
  async run(args, get) {
    const wizard = get(WIZARD);
    wizard.change({ query: { ...wizard.state.query, offset: 0, ...args } });
    await wizard.products.ensure();
  },
});

const product = z.int().min(1);
const listed = (get: Resolve): StoreProduct[] =>
  (get(WIZARD).state.step === 3 && get(WIZARD).products.data?.items) || [];
const onScreen = (get: Resolve): Choice[] => listed(get).map(({ id, title }) => ({ value: id, label: title }));
const hasProducts: Condition = (get) => onScreen(get).length > 0 || 'shopify.reason.noProducts';

export const chooseModel = defineAction({
  id: 'shopify.chooseModel',
  args: z.object({ product }),
  when: [mayMake, hasProducts],
  choices: { product: onScreen },
  async run(args, get) {
    const linking = listed(get).find(({ id }) => id === args.product);
    if (!linking) throw get(I18N).error('shopify.reason.noProducts');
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
    await get(QUERIES).invalidate(getStore, listStoreProducts);
  },
});

export const attach = defineAction({
  id: 'shopify.attach',
  args: z.object({ product, attached: z.boolean() }),
  when: [mayMake, isConnected],
  choices: { product: onScreen },
  async run({ product: productId, attached }, get) {
    await get(API).call(attachStoreMedia, { params: { ...get(WIZARD).params, productId }, body: { attached } });
    await get(QUERIES).invalidate(getStore, listStoreProducts);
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
