import { CodeRegular } from '@fluentui/react-icons';
import { definePlugin, defineService, PLUGINS } from '../../core';
import { QUERIES, SESSION } from '../../services';
import {
  check,
  chooseMethod,
  chooseModel,
  choosePlatform,
  closeCheck,
  copy,
  embed,
  enterIntegration,
  PATH,
  set,
} from './actions';
import type { IntegrationMethod } from './api';
import { Integration, INTEGRATION } from './integration';

const load: IntegrationMethod['load'] = () => import('./Method');

export default definePlugin({
  id: 'integration',
  services: [
    defineService({
      token: INTEGRATION,
      needs: { plugins: PLUGINS, queries: QUERIES, session: SESSION },
      create: ({ plugins, queries, session }) => new Integration(plugins, queries, session),
    }),
  ],
  commands: [chooseMethod, chooseModel, choosePlatform, embed, set, copy, check, closeCheck],
  integrations: [
    { id: 'js', order: 20, pro: true, load },
    { id: 'iframe', order: 30, load },
    { id: 'platforms', order: 40, load: () => import('./Platforms') },
  ],
  panels: [{ id: 'integration', dock: 'main', icon: CodeRegular, load: () => import('./Panel') }],
  routes: [{ path: PATH, access: ['modelR'], panel: 'integration', enter: enterIntegration }],
  places: [{ title: 'integration.place', path: PATH, icon: CodeRegular, order: 30 }],
  widgets: [{ place: 'overlay', load: () => import('./SetUpDialog') }],
});
