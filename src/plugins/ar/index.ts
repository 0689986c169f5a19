import { PhoneRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { inEditor } from '../../workbench/kit';
import { replaceUsdz } from './actions';
import { clearUsdz, ownUsdz, placement, set, setUsdz, toggleWall } from './model';

export default definePlugin({
  id: 'ar',
  slices: [placement, ownUsdz],
  commands: [set, toggleWall, replaceUsdz, clearUsdz, setUsdz],
  keys: [{ key: 'shift+w', command: toggleWall, when: inEditor }],
  effects: [{ slice: placement, load: () => import('./effect') }],
  panels: [{ id: 'ar', dock: 'right', group: 'view', icon: PhoneRegular, load: () => import('./Panel') }],
});
