import { HomeRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { HOME } from '../../workbench/kit';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

export default definePlugin({
  id: 'welcome',
  strings: { en, tr, ar },
  panels: [{ id: 'welcome', dock: 'main', load: () => import('./Panel') }],
  routes: [{ path: HOME, access: [], panel: 'welcome' }],
  places: [{ title: 'panel.welcome', path: HOME, icon: HomeRegular, order: 0 }],
});
