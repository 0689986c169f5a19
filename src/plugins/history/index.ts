import { ArrowRedoRegular, ArrowUndoRegular } from '@fluentui/react-icons';
import { canEdit, defineAction, definePlugin, WORKSPACE, type Action } from '../../core';
import { EDITOR, inEditor } from '../../workbench/kit';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

function step(direction: 'undo' | 'redo', possible: 'canUndo' | 'canRedo'): Action {
  return defineAction({
    id: `history.${direction}`,
    when: [canEdit, (get) => get(WORKSPACE).scene!.history[possible] || `history.${direction}.nothing`],
    run(_, get) {
      const scene = get(WORKSPACE).scene!;
      scene.endPreview();
      scene.history[direction]();
    },
  });
}

const undo = step('undo', 'canUndo');
const redo = step('redo', 'canRedo');

export default definePlugin({
  id: 'history',
  strings: { en, tr, ar },
  commands: [undo, redo],
  keys: [
    { key: 'mod+z', command: undo, when: inEditor },
    { key: 'mod+shift+z', command: redo, when: inEditor },
    { key: 'mod+y', command: redo, when: inEditor },
  ],
  buttons: [
    { place: 'toolbar', arrangement: EDITOR, command: undo, icon: ArrowUndoRegular, order: 10 },
    { place: 'toolbar', arrangement: EDITOR, command: redo, icon: ArrowRedoRegular, order: 11 },
  ],
});
