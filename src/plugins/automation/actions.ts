import { z } from 'zod';
import { createApiKey, newKeySchema, revokeApiKey } from './contract/api-keys';
import { createWebhook, deleteWebhook, newWebhookSchema, sendWebhook } from './contract/webhooks';
import { defineAction, type Resolve } from '../../core';
import { API, Handled, hasScope, I18N, MESSAGES } from '../../services';
import { AUTOMATION } from './automation';

const admin = { hidden: true, when: [hasScope('companyW')] };

async function confirmAndRemove(
  get: Resolve,
  id: string,
  name: string | undefined,
  remove: () => Promise<unknown>,
): Promise<void> {
  const { t } = get(I18N);
  const question = { title: t(id), text: t(`${id}.about`, { name: name ?? '' }), accept: t(id), dangerous: true };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
  await remove().finally(() => get(AUTOMATION).refresh());
}

export const createKey = defineAction({
  id: 'automation.createKey',
  ...admin,
  args: newKeySchema,
  async run(body, get) {
    const { id, key } = await get(API).call(createApiKey, { body });
    await get(AUTOMATION).reveal(id, key);
    return { id, key };
  },
});

export const revokeKey = defineAction({
  id: 'automation.revokeKey',
  ...admin,
  args: z.object({ key: z.uuid() }),
  run({ key: uuid }, get) {
    const name = get(AUTOMATION).keys.data?.items.find(({ id }) => id === uuid)?.name;
    return confirmAndRemove(get, 'automation.revokeKey', name, () => get(API).call(revokeApiKey, { params: { uuid } }));
  },
});

export const addWebhook = defineAction({
  id: 'automation.addWebhook',
  ...admin,
  args: newWebhookSchema,
  async run(body, get) {
    const { id, secret } = await get(API).call(createWebhook, { body });
    await get(AUTOMATION).reveal(id, secret);
    return { id, secret };
  },
});

const ofWebhook = z.object({ webhook: z.uuid() });

export const removeWebhook = defineAction({
  id: 'automation.removeWebhook',
  ...admin,
  args: ofWebhook,
  run({ webhook: uuid }, get) {
    const url = get(AUTOMATION).webhooks.data?.items.find(({ id }) => id === uuid)?.url;
    return confirmAndRemove(get, 'automation.removeWebhook', url, () =>
      get(API).call(deleteWebhook, { params: { uuid } }),
    );
  },
});

/** Sends a test event, or sends `delivery` again. */
export const send = defineAction({
  id: 'automation.send',
  ...admin,
  args: ofWebhook.extend({ delivery: z.uuid().optional() }),
  async run({ webhook: uuid, delivery }, get) {
    await get(API).call(sendWebhook, { params: { uuid }, body: { delivery } });
    await get(AUTOMATION).refresh();
  },
});

export const refresh = defineAction({
  id: 'automation.refresh',
  ...admin,
  run: (_, get) => get(AUTOMATION).refresh(),
});
