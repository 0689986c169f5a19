import { PlugConnectedRegular } from '@fluentui/react-icons';
import { definePlugin, defineService, type Resolve } from '../../core';
import { QUERIES, SESSION } from '../../services';
import * as actions from './actions';
import { Automation, AUTOMATION, PATH } from './automation';

function enter(_: unknown, get: Resolve): void {
  get(AUTOMATION).forget();
  void get(AUTOMATION).refresh();
}

export default definePlugin({
  id: 'automation',
  services: [
    defineService({
      token: AUTOMATION,
      needs: { queries: QUERIES, session: SESSION },
      create: ({ queries, session }) => new Automation(queries, session),
    }),
  ],
  commands: Object.values(actions),
  panels: [{ id: 'automation', dock: 'main', load: () => import('./Panel') }],
  routes: [{ path: PATH, access: ['companyW'], panel: 'automation', enter }],
  places: [{ title: 'panel.automation', path: PATH, icon: PlugConnectedRegular, order: 50, group: 'account' }],
});
