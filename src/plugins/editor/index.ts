import { CubeRegular, SaveRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL, SESSION } from '../../services';
import { EDITOR } from '../../workbench/kit';
import { enterEditor, inspect, open, openModelPath, reload } from './actions';
import { addressFollower } from './address-follower';
import { save, showOtherSave } from './api';
import { Conflicts, CONFLICTS, resolve } from './conflicts';
import { otherSaves } from './other-saves';
import { Recovery, RECOVERY } from './recovery';
import { discard, postpone, restore } from './recovery-actions';
import { unloadGuard } from './unload-guard';

export default definePlugin({
  id: 'editor',
  services: [
    unloadGuard,
    addressFollower,
    otherSaves,
    defineService({ token: CONFLICTS, create: () => new Conflicts() }),
    defineService({
      token: RECOVERY,
      needs: { model: OPEN_MODEL, session: SESSION, messages: MESSAGES, i18n: I18N },
      eager: true,
      create: (needs) => new Recovery(needs),
    }),
  ],
  commands: [save, inspect, open, reload, showOtherSave, resolve, restore, discard, postpone],
  keys: [{ key: 'mod+s', command: save, whileTyping: true }],
  routes: [
    {
      path: '/editor/:modelFileType/:uuid/:variant/:newModel',
      access: ['modelW'],
      panel: 'viewport',
      arrangement: EDITOR,
      enter: enterEditor,
    },
  ],
  places: [{ title: 'editor.place', path: openModelPath, icon: CubeRegular, order: 35 }],
  buttons: [{ place: 'toolbar', arrangement: EDITOR, command: save, icon: SaveRegular, look: 'labelled', order: 20 }],
  widgets: [
    { place: 'title', arrangement: EDITOR, load: () => import('./Title') },
    { place: 'status', load: () => import('./Status') },
    { place: 'overlay', load: () => import('./ConflictDialog') },
    { place: 'overlay', load: () => import('./RecoveryOffer') },
  ],
});
