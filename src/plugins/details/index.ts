import { definePlugin } from '../../core';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { details, set } from './model';

export default definePlugin({
  id: 'details',
  strings: { en, tr, ar },
  slices: [details],
  commands: [set],
  panels: [{ id: 'details', dock: 'left', load: () => import('./Panel') }],
});
