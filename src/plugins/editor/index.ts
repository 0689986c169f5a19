import { CubeRegular, SaveRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { EDITOR } from '../../workbench/kit';
import { enterEditor, inspect, open, openModelPath, reload } from './actions';
import { save } from './api';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { unloadGuard } from './unload-guard';

export default definePlugin({
  id: 'editor',
  strings: { en, tr, ar },
  services: [unloadGuard],
  commands: [save, inspect, open, reload],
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
  ],
});
