import { CloudArrowUpRegular, QrCodeRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { API, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { EDITOR, inEditor } from '../../workbench/kit';
import { closeDialog, copyLink, publish, share } from './actions';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { Publisher, PUBLISHER } from './publisher';

export default definePlugin({
  id: 'publishing',
  requires: ['editor'],
  strings: { en, tr, ar },
  services: [
    defineService({
      token: PUBLISHER,
      needs: { api: API, model: OPEN_MODEL, messages: MESSAGES, i18n: I18N },
      create: ({ api, model, messages, i18n }) => new Publisher(api, model, messages, i18n),
    }),
  ],
  commands: [publish, share, copyLink, closeDialog],
  keys: [{ key: 'mod+enter', command: publish, when: inEditor }],
  buttons: [
    { place: 'viewport', command: share, icon: QrCodeRegular, order: 90 },
    { place: 'toolbar', arrangement: EDITOR, command: publish, icon: CloudArrowUpRegular, look: 'primary', order: 30 },
  ],
  widgets: [{ place: 'overlay', load: () => import('./PublishDialog') }],
});
