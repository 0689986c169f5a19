import { z } from 'zod';
import {
  authoriseStore,
  connectStore,
  credentialsSchema,
  disconnectStore,
  getStore,
  listStoreProducts,
  setStoreUrl,
  updateStore,
} from './contract/endpoints';
import { ALT_MARKER, prefixSchema, shopOf, storeSettingsSchema, storeUrlSchema } from './contract/shopify';
import { COMMANDS, defineAction, type Condition, type Resolve } from '../../core';
import { API, Handled, hasScope, I18N, MESSAGES, QUERIES } from '../../services';
import { copyText } from '../../workbench/kit';
import { storeSnippet } from './snippet';
import { STEPS, WIZARD, type Form, type Step } from './wizard';

const mayRead = hasScope('modelR');
export const mayChange = hasScope('companyW');
/** Holds until the store has loaded, since the server checks too. */
export const isOffered: Condition = (get) => get(WIZARD).store.data?.offer.enabled !== false || 'shopify.reason.off';
const hasAddress: Condition = (get) =>
  !get(WIZARD).store.data || Boolean(get(WIZARD).form.shopifyUrl.trim()) || 'shopify.reason.noAddress';

/** The translation key of what is wrong with each field. */
export function faultsIn({ shopifyUrl, productUrlPrefix }: Form): Partial<Record<keyof Form, string>> {
  return {
    shopifyUrl: storeUrlSchema.safeParse(shopifyUrl).error && 'shopify.wrongAddress',
    productUrlPrefix: prefixSchema.safeParse(productUrlPrefix).error && 'shopify.wrongPrefix',
  };
}

function check(get: Resolve, field: keyof Form): void {
  const fault = faultsIn(get(WIZARD).form)[field];
  if (!fault) return;
  get(WIZARD).change({ checked: true });
  throw get(I18N).error(fault);
}

async function saveAddress(get: Resolve): Promise<void> {
  const wizard = get(WIZARD);
  const { t } = get(I18N);
  const store = await wizard.store.ensure();
  check(get, 'shopifyUrl');
  const { shopifyUrl } = wizard.form;
  const leaves = (shopOf(shopifyUrl) ?? '') !== store.shopifyUrl && (store.connection || store.sync.groups.length > 0);
  const question = {
    title: t('shopify.move'),
    text: t('shopify.move.text', { shop: store.shopifyUrl }),
    accept: t('shopify.move.accept'),
    dangerous: true,
  };
  if (leaves && !(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
  wizard.store.set(await get(API).call(setStoreUrl, { params: wizard.params, body: { shopifyStoreUrl: shopifyUrl } }));
  const { shopifyUrl: typed, ...others } = wizard.state.edits;
  if (typed === shopifyUrl) wizard.change({ edits: others });
}

/** Saves all that was typed. */
export async function saveForm(get: Resolve): Promise<void> {
  const wizard = get(WIZARD);
  if (!Object.keys(wizard.state.edits).length) return;
  check(get, 'productUrlPrefix');
  if (wizard.state.edits.shopifyUrl !== undefined) await saveAddress(get);
  const { edits } = wizard.state;
  wizard.store.set(await get(API).call(updateStore, { params: wizard.params, body: edits }));
  if (wizard.state.edits === edits) wizard.change({ edits: {}, checked: false });
}

export async function showStep(get: Resolve, step: Step): Promise<void> {
  get(WIZARD).change({ step });
  await get(COMMANDS).execute('integration.chooseMethod', { method: 'shopify' });
}

export const open = defineAction({
  id: 'shopify.open',
  args: z.object({ step: z.literal(STEPS) }),
  when: [mayRead],
  async run({ step }, get) {
    await get(WIZARD).store.ensure();
    if (step === 3) {
      if (!get(WIZARD).complete) throw get(I18N).error('shopify.reason.incomplete');
      await saveForm(get);
    }
    await showStep(get, step);
  },
});

export const next = defineAction({
  id: 'shopify.next',
  hidden: true,
  when: [
    mayRead,
    (get) => get(WIZARD).step < 3 || 'shopify.reason.lastStep',
    (get) => get(WIZARD).step < 2 || get(WIZARD).complete || 'shopify.reason.incomplete',
  ],
  run: (_, get) => get(COMMANDS).execute(open, { step: get(WIZARD).step === 1 ? 2 : 3 }),
});

export const back = defineAction({
  id: 'shopify.back',
  hidden: true,
  when: [mayRead, (get) => get(WIZARD).step > 1 || 'shopify.reason.firstStep'],
  run: (_, get) => get(WIZARD).change({ step: get(WIZARD).step === 3 ? 2 : 1 }),
});

export const reload = defineAction({
  id: 'shopify.reload',
  hidden: true,
  when: [mayRead],
  run: (_, get) => get(QUERIES).invalidate(getStore, listStoreProducts),
});

export const set = defineAction({
  id: 'shopify.set',
  args: storeSettingsSchema.extend({ shopifyUrl: z.string(), productUrlPrefix: z.string() }).partial(),
  hidden: true,
  when: [mayChange],
  run: (args, get) => get(WIZARD).change({ edits: { ...get(WIZARD).state.edits, ...args } }),
});

export const updateAddress = defineAction({
  id: 'shopify.updateStoreUrl',
  hidden: true,
  when: [mayChange],
  async run(_, get) {
    await saveAddress(get);
    get(MESSAGES).show('success', get(I18N).t('shopify.addressSaved'));
  },
});

export const save = defineAction({
  id: 'shopify.save',
  hidden: true,
  when: [mayChange],
  async run(_, get) {
    await saveForm(get);
    get(MESSAGES).show('success', get(I18N).t('shopify.saved'));
  },
});

export const connect = defineAction({
  id: 'shopify.connect',
  when: [
    mayChange,
    isOffered,
    (get) => get(WIZARD).store.data?.offer.oauth !== false || 'shopify.reason.noApp',
    hasAddress,
  ],
  async run(_, get) {
    await saveForm(get);
    location.assign((await get(API).call(authoriseStore, { params: get(WIZARD).params })).url);
  },
});

async function connectWith(get: Resolve, body: z.input<typeof connectStore.body>): Promise<void> {
  const wizard = get(WIZARD);
  const store = await get(API).call(connectStore, { params: wizard.params, body });
  wizard.store.set(store);
  get(MESSAGES).show('success', get(I18N).t('shopify.connectedTo', { name: store.connection!.name }));
}

export const connectApp = defineAction({
  id: 'shopify.connectApp',
  args: credentialsSchema,
  hidden: true,
  when: [mayChange, isOffered, hasAddress],
  async run(credentials, get) {
    await saveForm(get);
    await connectWith(get, credentials);
  },
});

export const finishConnecting = defineAction({
  id: 'shopify.finishConnecting',
  args: z.object({ callback: z.string() }),
  hidden: true,
  when: [mayChange],
  run: (args, get) => connectWith(get, args),
});

export const disconnect = defineAction({
  id: 'shopify.disconnect',
  when: [
    mayChange,
    (get) => !get(WIZARD).store.data || Boolean(get(WIZARD).store.data?.connection) || 'shopify.reason.notConnected',
  ],
  async run(_, get) {
    const wizard = get(WIZARD);
    const { t } = get(I18N);
    const question = {
      title: t('shopify.disconnect'),
      text: t('shopify.disconnect.text'),
      accept: t('shopify.disconnect.short'),
      dangerous: true,
    };
    if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
    wizard.store.set(await get(API).call(disconnectStore, { params: wizard.params }));
  },
});

export const copyAltTag = defineAction({
  id: 'shopify.copyAltTag',
  when: [mayRead],
  async run(_, get) {
    await copyText(get, ALT_MARKER, { reveal: () => showStep(get, 2) });
    return ALT_MARKER;
  },
});

export const copySnippet = defineAction({
  id: 'shopify.copySnippet',
  when: [mayRead],
  async run(_, get) {
    const snippet = storeSnippet(get);
    await copyText(get, snippet, { done: get(I18N).t('common.snippetCopied'), reveal: () => showStep(get, 1) });
    return snippet;
  },
});
