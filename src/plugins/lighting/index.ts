import { definePlugin } from '../../core';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { lighting, reset, set } from './model';

export default definePlugin({
  id: 'lighting',
  strings: { en, tr, ar },
  slices: [lighting],
  commands: [set, reset],
  effects: [{ slice: lighting, load: () => import('./effect') }],
  panels: [{ id: 'lighting', dock: 'right', group: 'look', load: () => import('./Panel') }],
});
