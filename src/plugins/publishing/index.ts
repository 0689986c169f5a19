import { CloudArrowUpRegular, EyeRegular, QrCodeRegular } from '@fluentui/react-icons';
import { definePlugin, defineService } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL, QUERIES } from '../../services';
import { EDITOR, inEditor } from '../../workbench/kit';
import { choose, closeDialog, copyLink, publish, publishVariant, share, start } from './actions';
import { Dialogs, DIALOGS } from './dialogs';
import { preview, review, revoke, setWidth, showReview } from './draft-actions';
import { Records, RECORDS } from './records';
import { download, reload, rollBack, unpublish } from './release-actions';

export default definePlugin({
  id: 'publishing',
  requires: ['editor'],
  services: [
    defineService({
      token: DIALOGS,
      needs: { model: OPEN_MODEL, messages: MESSAGES, i18n: I18N },
      create: ({ model, messages, i18n }) => new Dialogs(model, messages, i18n),
    }),
    defineService({
      token: RECORDS,
      needs: { queries: QUERIES, model: OPEN_MODEL },
      eager: true,
      create: ({ queries, model }) => new Records(queries, model),
    }),
  ],
  commands: [
    publish,
    publishVariant,
    choose,
    start,
    share,
    copyLink,
    closeDialog,
    preview,
    setWidth,
    review,
    showReview,
    revoke,
    rollBack,
    unpublish,
    download,
    reload,
  ],
  keys: [
    { key: 'mod+enter', command: publish, when: inEditor },
    { key: 'mod+shift+enter', command: choose, when: inEditor },
    { key: 'o', command: preview, when: inEditor },
  ],
  panels: [{ id: 'releases', dock: 'left', group: 'files', icon: CloudArrowUpRegular, load: () => import('./Panel') }],
  buttons: [
    { place: 'viewport', command: share, icon: QrCodeRegular, order: 90 },
    { place: 'toolbar', arrangement: EDITOR, command: preview, icon: EyeRegular, order: 18 },
    { place: 'toolbar', arrangement: EDITOR, command: start, icon: CloudArrowUpRegular, look: 'primary', order: 30 },
  ],
  widgets: [{ place: 'overlay', load: () => import('./PublishDialog') }],
});
