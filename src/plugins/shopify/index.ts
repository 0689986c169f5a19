import { SHOPIFY_CALLBACK } from '../../contracts/shopify';
import { definePlugin, defineService } from '../../core';
import { API, SESSION } from '../../services';
import type { IntegrationMethod } from '../integration/api';
import * as setUp from './set-up-actions';
import * as syncing from './sync-actions';
import { Wizard, WIZARD } from './wizard';

const method: IntegrationMethod = { id: 'shopify', order: 10, pro: true, load: () => import('./Steps') };

export default definePlugin({
  id: 'shopify',
  requires: ['integration'],
  services: [
    defineService({
      token: WIZARD,
      needs: { api: API, session: SESSION },
      create: ({ api, session }) => new Wizard(api, session),
    }),
  ],
  commands: [
    setUp.open,
    setUp.next,
    setUp.back,
    setUp.reload,
    setUp.set,
    setUp.updateAddress,
    setUp.save,
    setUp.connect,
    setUp.connectApp,
    setUp.finishConnecting,
    setUp.disconnect,
    setUp.copyAltTag,
    setUp.copySnippet,
    ...Object.values(syncing),
  ],
  integrations: [method],
  routes: [
    { path: SHOPIFY_CALLBACK, access: ['companyW'], title: 'shopify.connecting', page: () => import('./Callback') },
  ],
});
