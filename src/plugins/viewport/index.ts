import { ScanObjectRegular } from '@fluentui/react-icons';
import { defineAction, definePlugin, defineService, PLUGINS } from '../../core';
import { API, OPEN_MODEL } from '../../services';
import { inEditor } from '../../workbench/kit';
import { retry } from './actions';
import { hasStage, VIEWPORT } from './api';
import { LiveViewport } from './live-viewport';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

const frame = defineAction({
  id: 'viewport.frame',
  when: [hasStage],
  run: (_, get) => get(VIEWPORT).stage!.view.reset(),
});

export default definePlugin({
  id: 'viewport',
  strings: { en, tr, ar },
  services: [
    defineService({
      token: VIEWPORT,
      needs: { model: OPEN_MODEL, api: API, plugins: PLUGINS },
      eager: true,
      create: ({ model, api, plugins }) => new LiveViewport(model, api, plugins),
    }),
  ],
  commands: [frame, retry],
  keys: [{ key: 'f', command: frame, when: inEditor }],
  buttons: [{ place: 'viewport', command: frame, icon: ScanObjectRegular, order: 10 }],
  panels: [{ id: 'viewport', dock: 'main', load: () => import('./Panel') }],
});
