import { SquareShadowRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { inEditor } from '../../workbench/kit';
import { set, shadows, toggle } from './model';

export default definePlugin({
  id: 'shadows',
  slices: [shadows],
  commands: [set, toggle],
  keys: [{ key: 'shift+s', command: toggle, when: inEditor }],
  effects: [{ slice: shadows, load: () => import('./effect') }],
  panels: [{ id: 'shadows', dock: 'right', group: 'look', icon: SquareShadowRegular, load: () => import('./Panel') }],
});
