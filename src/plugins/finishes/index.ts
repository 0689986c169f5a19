import { ColorBackgroundRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { OPEN_MODEL, QUERIES, SESSION } from '../../services';
import { ON_SELECTED } from '../materials/api';
import {
  apply,
  closeDialog,
  create,
  finishChoices,
  makeVariants,
  openDialog,
  reload,
  remove,
  tick,
  tickAll,
} from './actions';
import { FinishLibrary, FINISHES } from './library';
import { addVariants, setFinish } from './model';

const choices = { ...ON_SELECTED.choices, finish: finishChoices };

const library = defineService({
  token: FINISHES,
  needs: { queries: QUERIES, session: SESSION, model: OPEN_MODEL },
  eager: true,
  create: ({ queries, session, model }) => new FinishLibrary(queries, session, model),
});

export default definePlugin({
  id: 'finishes',
  requires: ['materials', 'variants'],
  services: [library],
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
