import { ScanObjectRegular } from '@fluentui/react-icons';
import { defineAction, definePlugin, defineService } from '../../core';
import { inEditor } from '../../workbench/kit';
import { retry } from './actions';
import { hasStage, VIEWPORT } from './api';
import { LiveViewport } from './live-viewport';

const frame = defineAction({
  id: 'viewport.frame',
  when: [hasStage],
  run: (_, get) => get(VIEWPORT).stage!.view.reset(),
});

const deselect = defineAction({ id: 'viewport.deselect', when: [hasStage], run: (_, get) => get(VIEWPORT).select([]) });

export default definePlugin({
  id: 'viewport',
  services: [defineService({ token: VIEWPORT, eager: true, create: (_, get) => new LiveViewport(get) })],
  commands: [frame, deselect, retry],
  keys: [
    { key: 'f', command: frame, when: inEditor },
    { key: 'alt+a', command: deselect, when: inEditor },
  ],
  buttons: [{ place: 'viewport', command: frame, icon: ScanObjectRegular, order: 10 }],
  panels: [{ id: 'viewport', dock: 'main', load: () => import('./Panel') }],
});
