import { ArrowMoveRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { inEditor } from '../../workbench/kit';
import { toggles, currentPose, currentSize, gizmos, makeSize, setFigureHeight, setUnit } from './actions';
import { fitStated, ground, placedIn, reset, resize, set, transform } from './model';
import { Tools, TOOLS } from './tools';

const KEYS = {
  w: gizmos.move,
  e: gizmos.rotate,
  r: gizmos.scale,
  g: toggles.grid,
  'shift+g': ground,
  d: toggles.dimensions,
  h: toggles.figure,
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
    ...Object.values({ ...gizmos, ...toggles }),
    setUnit,
    setFigureHeight,
  ],
  keys: Object.entries(KEYS).map(([key, command]) => ({ key, command, when: inEditor })),
  effects: [{ slice: transform, read: ({ context }) => placedIn(context), load: () => import('./preview') }],
  viewportTools: [{ load: () => import('./viewport-tool') }],
  viewportOverlays: [{ load: () => import('./Toolbar') }],
  panels: [{ id: 'transform', dock: 'right', group: 'view', icon: ArrowMoveRegular, load: () => import('./Panel') }],
});
