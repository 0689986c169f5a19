import { PuzzlePieceRegular } from '@fluentui/react-icons';
import { COMMANDS, defineAction } from '../../core';
import { hasScope } from '../../services';
import { EDITOR, NAVIGATION } from '../../workbench/kit';
import { defineEssentialPlugin } from '../../workbench/kit/plugin-switches';
import { PATH, switchOff, switchOn } from './actions';

/** In the editor, the panel opens beside the model. */
const open = defineAction({
  id: 'plugins.open',
  when: [hasScope('modelR')],
  run: (_, get) =>
    get(NAVIGATION).arrangement === EDITOR
      ? get(COMMANDS).execute('panel.open', { panel: 'plugins' })
      : get(NAVIGATION).go(PATH),
});

export default defineEssentialPlugin({
  id: 'plugins',
  commands: [open, switchOn, switchOff],
  panels: [{ id: 'plugins', dock: 'main', icon: PuzzlePieceRegular, load: () => import('./Panel') }],
  routes: [{ path: PATH, access: [], panel: 'plugins' }],
  buttons: [{ place: 'account', command: open, icon: PuzzlePieceRegular, order: 40 }],
});
