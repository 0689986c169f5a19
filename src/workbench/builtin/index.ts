// The workbench's own commands, declared like any plugin's. It always runs, and first.
import { defineService } from '../../core';
import { API, Mappings, MAPPINGS, PREFERENCES, PROGRESS, QUERIES, SESSION } from '../../services';
import { dockCommands, dockKeys } from '../dock/commands';
import { dockService } from '../dock/service';
import { go, inEditor, NAVIGATION, NOT_FOUND } from '../kit/navigation';
import { defineEssentialPlugin } from '../kit/plugin-switches';
import {
  dismissNotifications,
  Notifications,
  NOTIFICATIONS,
  toggleNotifications,
} from '../notifications/notifications';
import { lastRun, repeatCommand, repeatEdit } from '../palette/repeat';
import { openPalette, PALETTE, PaletteState } from '../palette/state';
import { setLanguage, setTheme } from './appearance';
import { companyServices } from './company-services';
import { SIDE_MENU, SideMenuState, toggleAccountGroup, toggleMenu } from './side-menu';

export default defineEssentialPlugin({
  id: 'workbench',
  services: [
    defineService({ token: PALETTE, create: () => new PaletteState() }),
    lastRun,
    dockService,
    ...companyServices,
    defineService({
      token: MAPPINGS,
      needs: { api: API, session: SESSION },
      create: ({ api, session }) => new Mappings(api, session),
    }),
    defineService({
      token: SIDE_MENU,
      needs: { preferences: PREFERENCES, navigation: NAVIGATION },
      create: ({ preferences, navigation }) => new SideMenuState(preferences, navigation),
    }),
    defineService({
      token: NOTIFICATIONS,
      needs: { queries: QUERIES, session: SESSION, preferences: PREFERENCES, progress: PROGRESS },
      create: (needs) => new Notifications(needs),
    }),
  ],
  commands: [
    openPalette,
    go,
    repeatCommand,
    repeatEdit,
    ...dockCommands,
    toggleMenu,
    toggleAccountGroup,
    toggleNotifications,
    dismissNotifications,
    setTheme,
    setLanguage,
  ],
  keys: [
    { key: 'mod+k', command: openPalette, whileTyping: true },
    { key: 'mod+b', command: toggleMenu, inDialog: (get) => get(SIDE_MENU).drawerOpen },
    { key: 'alt+n', command: toggleNotifications },
    { key: 'mod+.', command: repeatCommand },
    { key: 'shift+r', command: repeatEdit, when: inEditor },
    ...dockKeys,
  ],
  routes: [{ path: NOT_FOUND, access: 'public', title: 'notFound.title', page: () => import('./NotFound') }],
});
