import { definePlugin } from '../../core';
import { useAsStart } from './actions';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { camera, clearStart, set } from './model';

export default definePlugin({
  id: 'camera',
  requires: ['viewport'],
  strings: { en, tr, ar },
  slices: [camera],
  commands: [set, useAsStart, clearStart],
  effects: [{ slice: camera, load: () => import('./effect') }],
  panels: [{ id: 'camera', dock: 'right', load: () => import('./Panel') }],
});
