import { definePlugin } from '../../core';
import { replaceUsdz } from './actions';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { clearUsdz, ownUsdz, placement, set, setUsdz } from './model';

export default definePlugin({
  id: 'ar',
  strings: { en, tr, ar },
  slices: [placement, ownUsdz],
  commands: [set, replaceUsdz, clearUsdz, setUsdz],
  panels: [{ id: 'ar', dock: 'right', group: 'look', load: () => import('./Panel') }],
});
