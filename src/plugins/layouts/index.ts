import { BoardRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { I18N, QUERIES, SESSION } from '../../services';
import { DOCK_STATE, inDock } from '../../workbench/kit';
import { close, manage, open, remove, rename, replace, save, share } from './actions';
import { Layouts, LAYOUTS } from './layouts';
import { SHIPPED } from './shipped';

export default definePlugin({
  id: 'layouts',
  services: [
    defineService({
      token: LAYOUTS,
      needs: { queries: QUERIES, session: SESSION, i18n: I18N, dock: DOCK_STATE },
      create: ({ queries, session, i18n, dock }) => new Layouts(queries, session, i18n, dock),
    }),
  ],
  commands: [open, manage, save, replace, rename, share, remove, close],
  keys: [
    ...Object.keys(SHIPPED).map((layout, at) => ({
      key: `mod+j ${at + 1}`,
      command: open,
      args: { layout },
      when: inDock,
    })),
    { key: 'mod+j l', command: manage, when: inDock },
  ],
  finders: [
    {
      title: 'layouts.title',
      icon: BoardRegular,
      when: [inDock],
      list: (get) =>
        get(LAYOUTS).all.map(({ id, name, mine, author }) => ({
          title: name,
          detail: mine ? undefined : author,
          command: open,
          args: { layout: id },
        })),
    },
  ],
  buttons: [{ place: 'panels', command: manage, icon: BoardRegular, order: 10 }],
  widgets: [{ place: 'status', load: () => import('./Switcher') }],
});
