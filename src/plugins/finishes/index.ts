import { ColorBackgroundRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { API, OPEN_MODEL, QUERIES, SESSION } from '../../services';
import { ON_SELECTED } from '../materials/api';
import { closeDialog, create, finishChoices, makeVariants, openDialog, reload, remove, tick, tickAll } from './actions';
import { lendFinishes } from './contract/endpoints';
import { FINISHES, FinishLibrary } from './library';
import { addVariants, apply, FINISH_SOURCE, setFinish } from './model';

const choices = { ...ON_SELECTED.choices, finish: finishChoices };

const library = defineService({
  token: FINISHES,
  needs: { queries: QUERIES, session: SESSION, model: OPEN_MODEL },
  eager: true,
  create: ({ queries, session, model }) => new FinishLibrary(queries, session, model),
});

const source = defineService({
  token: FINISH_SOURCE,
  needs: { api: API, model: OPEN_MODEL, finishes: FINISHES },
  create: ({ api, model, finishes }) => ({
    async lend(wanted: readonly string[]) {
      const params = { uuid: model.id! };
      const found = await finishes.find(wanted);
      return (await api.call(lendFinishes, { params, body: { finishes: found.map(({ id }) => id) } })).items;
    },
  }),
});

export default definePlugin({
  id: 'finishes',
  requires: ['materials', 'variants'],
  services: [library, source],
  commands: [
    ...[apply, makeVariants, setFinish, addVariants].map((command) => ({ ...command, ...ON_SELECTED, choices })),
    ...[tick, remove].map((command) => ({ ...command, choices })),
    tickAll,
    openDialog,
    closeDialog,
    create,
    reload,
  ],
  panels: [
    { id: 'finishes', dock: 'right', group: 'look', icon: ColorBackgroundRegular, load: () => import('./Panel') },
  ],
  widgets: [{ place: 'overlay', load: () => import('./AddDialog') }],
});
