import { AddCircleRegular, ArrowUploadRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { API, CONFIG, QUERIES, SESSION } from '../../services';
import { cancel, choose, include, sample, start, take, UPLOAD_PATH } from './actions';
import { CREATE_PATH } from './api';
import { Uploads, UPLOADS } from './uploads';

export default definePlugin({
  id: 'upload',
  services: [
    defineService({
      token: UPLOADS,
      needs: { api: API, queries: QUERIES, session: SESSION, config: CONFIG },
      create: ({ api, queries, session, config }) => new Uploads(api, queries, session, config.formats),
    }),
  ],
  commands: [choose, sample, take, start, include, cancel],
  keys: [{ key: 'mod+o', command: choose }],
  panels: [
    { id: 'create', dock: 'main', load: () => import('./CreatePanel') },
    { id: 'upload', dock: 'main', load: () => import('./UploadPanel') },
  ],
  routes: [
    { path: CREATE_PATH, access: [], panel: 'create' },
    { path: UPLOAD_PATH, access: ['modelW'], panel: 'upload' },
  ],
  places: [
    { title: 'panel.create', path: CREATE_PATH, icon: AddCircleRegular, order: 10 },
    { title: 'upload.title', path: UPLOAD_PATH, icon: ArrowUploadRegular, order: 11, unlisted: true },
  ],
});
