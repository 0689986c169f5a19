import { GridRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { API, SESSION } from '../../services';
import { more, refresh, remove, search, sort } from './actions';
import { Library, LIBRARY } from './library';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

const LIBRARY_PATH = '/manage';

export default definePlugin({
  id: 'library',
  strings: { en, tr, ar },
  services: [
    defineService({
      token: LIBRARY,
      needs: { api: API, session: SESSION },
      create: ({ api, session }) => new Library(api, session),
    }),
  ],
  commands: [search, sort, refresh, more, remove],
  panels: [{ id: 'library', dock: 'main', load: () => import('./Panel') }],
  routes: [{ path: LIBRARY_PATH, access: ['modelR'], panel: 'library' }],
  places: [{ title: 'library.place', path: LIBRARY_PATH, icon: GridRegular, order: 20 }],
});
