import { ArrowMoveRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { inEditor } from '../../workbench/kit';
import { aids, currentPose, currentSize, gizmos, makeSize, setFigureHeight, setUnit } from './actions';
import { fitStated, ground, matrixOf, reset, resize, set, transform } from './model';
import { Tools, TOOLS } from './tools';

const KEYS = {
  w: gizmos.move,
  e: gizmos.rotate,
  r: gizmos.scale,
  g: aids.grid,
  'shift+g': ground,
  d: aids.dimensions,
  h: aids.figure,
};

export default definePlugin({
  id: 'transform',
  requires: ['viewport', 'details'],
  services: [defineService({ token: TOOLS, create: () => new Tools() })],
  slices: [transform],
  commands: [
    { ...set, current: currentPose },
    { ...resize, current: currentSize },
    makeSize,
    fitStated,
    ground,
    reset,
    ...Object.values({ ...gizmos, ...aids }),
    setUnit,
    setFigureHeight,
  ],
  keys: Object.entries(KEYS).map(([key, command]) => ({ key, command, when: inEditor })),
  effects: [{ slice: transform, read: (scene) => matrixOf(scene.read(transform)), load: () => import('./preview') }],
  viewportTools: [{ load: () => import('./viewport-tool') }],
  viewportOverlays: [{ load: () => import('./Toolbar') }],
  panels: [{ id: 'transform', dock: 'right', group: 'view', icon: ArrowMoveRegular, load: () => import('./Panel') }],
});
