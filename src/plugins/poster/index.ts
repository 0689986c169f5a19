import { ImageAddRegular } from '@fluentui/react-icons';
import { canEdit, COMMANDS, defineAction, definePlugin } from '../../core';
import { API, I18N, MESSAGES, OPEN_MODEL, uploadAsset } from '../../services';
import { hasStage, VIEWPORT } from '../viewport/api';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { pin, poster, unpin } from './model';

const SIDE = 1024;

const snapshot = defineAction({
  id: 'poster.snapshot',
  when: [canEdit, hasStage],
  async run(_, get) {
    const model = get(OPEN_MODEL).record!;
    const file = await get(VIEWPORT).stage!.snapshot(SIDE, SIDE);
    const posterFile = await uploadAsset(get(API), model, 'poster', { path: 'poster_original.png', file });
    if (get(OPEN_MODEL).id !== model.id) return;
    await get(COMMANDS).execute(pin, { posterFile });
    get(MESSAGES).show('success', get(I18N).t('poster.pinned'));
  },
});

export default definePlugin({
  id: 'poster',
  requires: ['viewport'],
  strings: { en, tr, ar },
  slices: [poster],
  commands: [snapshot, pin, unpin],
  buttons: [{ place: 'viewport', command: snapshot, icon: ImageAddRegular, order: 20 }],
});
