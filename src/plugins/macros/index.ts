import { PlayCircleRegular } from '@fluentui/react-icons';
import { listMacros } from './contract/endpoints';
import { canEdit, definePlugin, defineService } from '../../core';
import { QUERIES, SESSION } from '../../services';
import { inEditor } from '../../workbench/kit';
import * as actions from './actions';
import { macroChoices, MACROS } from './api';
import { Editing, EDITING } from './editing';
import { Recorder, RECORDER } from './recorder';

export default definePlugin({
  id: 'macros',
  services: [
    defineService({
      token: MACROS,
      needs: { queries: QUERIES, session: SESSION },
      create: ({ queries, session }) => queries.watch(listMacros, () => session.company && { params: session.company }),
    }),
    defineService({ token: RECORDER, create: (_, get) => new Recorder(get) }),
    defineService({ token: EDITING, create: () => new Editing() }),
  ],
  commands: Object.values(actions),
  keys: [
    { key: 'shift+q', command: actions.record, when: inEditor, sharedWith: actions.stop },
    { key: 'shift+q', command: actions.stop, when: inEditor },
  ],
  finders: [
    {
      title: 'panel.macros',
      icon: PlayCircleRegular,
      when: [canEdit],
      list: (get) =>
        macroChoices(get).map(({ value, label }) => ({ title: label, command: actions.run, args: { macro: value } })),
    },
  ],
  panels: [{ id: 'macros', dock: 'left', group: 'files', icon: PlayCircleRegular, load: () => import('./Panel') }],
  widgets: [{ place: 'status', load: () => import('./Status') }],
});
