import { ClipboardTaskRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { API, OPEN_MODEL, QUERIES } from '../../services';
import { inEditor } from '../../workbench/kit';
import { fix, run } from './actions';
import { Auditor, AUDITOR } from './auditor';
import { limit, limits } from './model';

export default definePlugin({
  id: 'audit',
  requires: ['editor'],
  slices: [limits],
  services: [
    defineService({
      token: AUDITOR,
      needs: { api: API, queries: QUERIES, model: OPEN_MODEL },
      create: ({ api, queries, model }) => new Auditor(api, queries, model),
    }),
  ],
  commands: [run, fix, limit],
  keys: [{ key: 'u', command: run, when: inEditor }],
  panels: [{ id: 'audit', dock: 'left', group: 'files', icon: ClipboardTaskRegular, load: () => import('./Panel') }],
});
