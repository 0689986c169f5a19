import { PlayCircleRegular } from '@fluentui/react-icons';
import { definePlugin, type Condition } from '../../core';
import { inEditor } from '../../workbench/kit';
import { keyChoices, pause, play, seek, stop, toggle } from './actions';
import { animation, set } from './model';

/** Space must still activate a focused control. */
const spaceIsFree: Condition = (get) =>
  document.activeElement?.matches('body, canvas, input[type=range]') ? inEditor(get) : 'reason.notInEditor';

export default definePlugin({
  id: 'animations',
  requires: ['viewport'],
  slices: [animation],
  commands: [{ ...set, choices: { animationKey: keyChoices } }, play, pause, toggle, stop, seek],
  keys: [
    { key: 'space', command: toggle, when: spaceIsFree },
    { key: 'shift+space', command: stop, when: spaceIsFree },
  ],
  effects: [{ slice: animation, load: () => import('./effect') }],
  panels: [{ id: 'animations', dock: 'right', group: 'view', icon: PlayCircleRegular, load: () => import('./Panel') }],
});
