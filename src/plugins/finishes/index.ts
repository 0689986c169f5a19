import { ColorBackgroundRegular } from '@fluentui/react-icons';
import { reaction } from 'mobx';
import { definePlugin, defineService } from '../../core';
import { API, OPEN_MODEL, SESSION } from '../../services';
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
import { addVariants, wear } from './model';

const choices = { ...ON_SELECTED.choices, finish: finishChoices };

const library = defineService({
  token: FINISHES,
  needs: { api: API, session: SESSION, model: OPEN_MODEL },
  eager: true,
  create({ api, session, model }) {
    const finishes = new FinishLibrary(api, session);
    // The panel shows a failure.
    return Object.assign(finishes, {
      dispose: reaction(
        () => model.scene,
        (scene) => scene && finishes.load().catch(() => undefined),
      ),
    });
  },
});

export default definePlugin({
  id: 'finishes',
  requires: ['materials', 'variants'],
  services: [library],
  commands: [
    ...[apply, makeVariants, wear, addVariants].map((command) => ({ ...command, ...ON_SELECTED, choices })),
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
