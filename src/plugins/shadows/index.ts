import { definePlugin } from '../../core';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { set, shadows } from './model';

export default definePlugin({
  id: 'shadows',
  strings: { en, tr, ar },
  slices: [shadows],
  commands: [set],
  effects: [{ slice: shadows, load: () => import('./effect') }],
  panels: [{ id: 'shadows', dock: 'right', load: () => import('./Panel') }],
});
