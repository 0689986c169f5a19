import { CameraRegular, ZoomFitRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { inEditor } from '../../workbench/kit';
import { frameSelection, lookFrom, SIDES, useAsStart } from './actions';
import { camera, clearStart, limitZoom, set, toggleAutoRotate } from './model';

/** In the order of `SIDES`, as in Blender. */
const SIDE_KEYS = ['1', '3', '7', 'shift+1', 'shift+3', 'shift+7'];

export default definePlugin({
  id: 'camera',
  requires: ['viewport'],
  slices: [camera],
  commands: [set, limitZoom, useAsStart, clearStart, toggleAutoRotate, lookFrom, frameSelection],
  keys: [
    { key: 'c', command: useAsStart, when: inEditor },
    { key: 'shift+c', command: toggleAutoRotate, when: inEditor },
    { key: 's', command: frameSelection, when: inEditor },
    ...SIDES.map((side, at) => ({ key: SIDE_KEYS[at]!, command: lookFrom, args: { side }, when: inEditor })),
  ],
  buttons: [{ place: 'viewport', command: frameSelection, icon: ZoomFitRegular, order: 11 }],
  effects: [{ slice: camera, load: () => import('./effect') }],
  panels: [{ id: 'camera', dock: 'right', group: 'view', icon: CameraRegular, load: () => import('./Panel') }],
});
