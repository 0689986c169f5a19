import { SHOPIFY_CALLBACK } from './contract/shopify';
import { definePlugin, defineService } from '../../core';
import { QUERIES, SESSION } from '../../services';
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
      needs: { queries: QUERIES, session: SESSION },
      create: ({ queries, session }) => new Wizard(queries, session),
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
