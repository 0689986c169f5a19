import { HomeRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { HOME } from '../../workbench/kit';

export default definePlugin({
  id: 'welcome',
  panels: [{ id: 'welcome', dock: 'main', load: () => import('./Panel') }],
  routes: [{ path: HOME, access: [], panel: 'welcome' }],
  places: [{ title: 'panel.welcome', path: HOME, icon: HomeRegular, order: 0 }],
});
