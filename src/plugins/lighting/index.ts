import { LightbulbRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { inEditor } from '../../workbench/kit';
import { uploadEnvironment } from './actions';
import { copyToAll, lighting, nextEnvironment, reset, set, setFile, turn } from './model';

export default definePlugin({
  id: 'lighting',
  slices: [lighting],
  commands: [set, uploadEnvironment, setFile, nextEnvironment, turn, copyToAll, reset],
  keys: [
    { key: 'l', command: nextEnvironment, when: inEditor },
    { key: 'shift+l', command: turn, when: inEditor },
  ],
  effects: [{ slice: lighting, load: () => import('./effect') }],
  panels: [{ id: 'lighting', dock: 'right', group: 'look', icon: LightbulbRegular, load: () => import('./Panel') }],
});
