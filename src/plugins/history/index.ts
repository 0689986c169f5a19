import { ArrowRedoRegular, ArrowUndoRegular, HistoryRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { EDITOR, inEditor } from '../../workbench/kit';
import { jump, redo, show, undo } from './actions';

export default definePlugin({
  id: 'history',
  commands: [undo, redo, jump, show],
  keys: [
    { key: 'mod+z', command: undo, when: inEditor },
    { key: 'mod+shift+z', command: redo, when: inEditor },
    { key: 'mod+y', command: redo, when: inEditor },
    { key: 'mod+j h', command: show, when: inEditor },
  ],
  panels: [{ id: 'history', dock: 'left', group: 'files', icon: HistoryRegular, load: () => import('./Panel') }],
  buttons: [
    { place: 'toolbar', arrangement: EDITOR, command: undo, icon: ArrowUndoRegular, order: 10 },
    { place: 'toolbar', arrangement: EDITOR, command: redo, icon: ArrowRedoRegular, order: 11 },
  ],
});
