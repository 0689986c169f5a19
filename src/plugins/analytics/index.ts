import { DataTrendingRegular } from '@fluentui/react-icons';
import { definePlugin, defineService, type Condition } from '../../core';
import { QUERIES, SESSION } from '../../services';
import { NAVIGATION } from '../../workbench/kit';
import {
  compare,
  exportCsv,
  nextPage,
  previousPage,
  refresh,
  setPeriod,
  setPreset,
  sort,
  toggleDays,
  toggleModel,
} from './actions';
import { Analytics, ANALYTICS } from './analytics';

const PATH = '/analytics';

const onPage: Condition = (get) => get(NAVIGATION).visit?.route.path === PATH || 'analytics.notLoaded';

export default definePlugin({
  id: 'analytics',
  services: [
    defineService({
      token: ANALYTICS,
      needs: { queries: QUERIES, session: SESSION },
      create: ({ queries, session }) => new Analytics(queries, session),
    }),
  ],
  commands: [setPeriod, setPreset, compare, refresh, exportCsv, toggleDays, sort, nextPage, previousPage, toggleModel],
  keys: [
    { key: 'alt+r', command: refresh, when: onPage },
    { key: 'alt+t', command: toggleDays, when: onPage },
  ],
  panels: [{ id: 'analytics', dock: 'main', icon: DataTrendingRegular, load: () => import('./Panel') }],
  routes: [{ path: PATH, access: ['modelR'], panel: 'analytics' }],
  places: [{ title: 'analytics.place', path: PATH, icon: DataTrendingRegular, order: 40 }],
});
