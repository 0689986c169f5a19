import { ImageEditRegular, TableImageRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { API, CONFIG, QUERIES, SESSION } from '../../services';
import { studioCommands } from './actions';
import { Batch, BATCH } from './many/batch';
import { BATCH_PATH, manyCommands } from './many/batch-actions';
import { fromPhoto } from './model';
import { Orders, ORDERS } from './orders';
import { panelCommands, photoReplacer } from './panel/actions';
import { Remaker, REMAKER } from './panel/remaker';
import { isFromPhoto } from './panel/sizes';
import { Studio, STUDIO } from './studio';

const needs = { api: API, session: SESSION, orders: ORDERS };

export default definePlugin({
  id: 'generate',
  requires: ['upload'],
  services: [
    defineService({ token: REMAKER, create: (_, get) => new Remaker(get) }),
    defineService({
      token: ORDERS,
      needs: { api: API, queries: QUERIES, session: SESSION, config: CONFIG },
      create: ({ api, queries, session, config }) => new Orders(api, queries, session, config.maxFileBytes),
    }),
    defineService({ token: STUDIO, needs, create: ({ api, session, orders }) => new Studio(api, session, orders) }),
    defineService({ token: BATCH, needs, create: ({ api, session, orders }) => new Batch(api, session, orders) }),
  ],
  slices: [fromPhoto],
  commands: [...studioCommands, ...manyCommands, ...panelCommands],
  replacers: [photoReplacer],
  createSections: [{ load: () => import('./StudioSection') }],
  panels: [
    { id: 'generateBatch', dock: 'main', load: () => import('./many/BatchPanel') },
    {
      id: 'photo',
      dock: 'left',
      group: 'files',
      icon: ImageEditRegular,
      when: isFromPhoto,
      load: () => import('./panel/Panel'),
    },
  ],
  routes: [{ path: BATCH_PATH, access: ['modelW'], panel: 'generateBatch' }],
  places: [{ title: 'generate.batch', path: BATCH_PATH, icon: TableImageRegular, order: 12, unlisted: true }],
});
