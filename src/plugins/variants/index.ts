import { LayerDiagonalRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { OPEN_MODEL } from '../../services';
import { inEditor } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { deleteVariant, link, next, offerOriginal, previous, show } from './actions';
import { listVariants } from './listing';
import { copy, move, moveEarlier, moveLater, remove, set, variant } from './model';
import { Replacement, REPLACEMENT } from './replacement';
import { Thumbnails, THUMBNAILS } from './thumbnails';
import { chooseReplacement, closeReplace, replace, replaceAlike, runReplace, upload } from './upload-actions';

const KEYS = { ']': next, '[': previous, v: next, 'shift+v': copy, 'alt+]': moveLater, 'alt+[': moveEarlier };

export default definePlugin({
  id: 'variants',
  requires: ['editor', 'viewport'],
  services: [
    defineService({ token: REPLACEMENT, create: () => new Replacement() }),
    defineService({
      token: THUMBNAILS,
      needs: { model: OPEN_MODEL, viewport: VIEWPORT },
      eager: true,
      create: ({ model, viewport }) => new Thumbnails(model, viewport),
    }),
  ],
  slices: [variant],
  commands: [
    show,
    next,
    previous,
    set,
    copy,
    upload,
    replace,
    deleteVariant,
    offerOriginal,
    moveEarlier,
    moveLater,
    link,
    move,
    remove,
    chooseReplacement,
    replaceAlike,
    runReplace,
    closeReplace,
  ],
  keys: Object.entries(KEYS).map(([key, command]) => ({ key, command, when: inEditor })),
  finders: [
    {
      title: 'panel.variants',
      icon: LayerDiagonalRegular,
      when: [inEditor],
      list: (get) =>
        listVariants(get).map(({ index, label, sku }) => ({
          title: label,
          detail: sku,
          command: show,
          args: { index },
        })),
    },
  ],
  panels: [{ id: 'variants', dock: 'left', group: 'model', icon: LayerDiagonalRegular, load: () => import('./Panel') }],
  viewportOverlays: [{ load: () => import('./Strip') }],
  widgets: [{ place: 'overlay', load: () => import('./ReplaceDialog') }],
});
