import { canEdit, COMMANDS, defineAction, hasModel, type Condition } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { save } from '../editor/api';
import { PUBLISHER } from './publisher';

export const LINK_FIELD_ID = 'publishing-link';

const idle: Condition = (get) => get(PUBLISHER).outcome?.is !== 'running' || 'publishing.busy';
const published: Condition = (get) => get(OPEN_MODEL).record?.publication !== undefined || 'publishing.notYet';

export const publish = defineAction({
  id: 'publishing.publish',
  when: [canEdit, idle],
  async run(_, get) {
    const id = get(OPEN_MODEL).id!;
    await get(COMMANDS).execute(save, { quiet: true });
    const { viewerUrl, files } = await get(PUBLISHER).publish(id);
    return { viewerUrl, files };
  },
});

export const share = defineAction({
  id: 'publishing.share',
  when: [hasModel, published, idle],
  run: (_, get) =>
    get(PUBLISHER).show(get(OPEN_MODEL).id!, {
      is: 'live',
      publication: get(OPEN_MODEL).record!.publication!,
      warnings: [],
      fresh: false,
    }),
});

export const copyLink = defineAction({
  id: 'publishing.copyLink',
  when: [hasModel, published],
  async run(_, get) {
    const [messages, { t }] = [get(MESSAGES), get(I18N)];
    try {
      await navigator.clipboard.writeText(get(OPEN_MODEL).record!.publication!.viewerUrl);
      messages.show('success', t('common.copied'));
    } catch {
      // There is no clipboard on plain HTTP, and a browser may refuse it anywhere.
      if (!get(PUBLISHER).dialogOpen) await get(COMMANDS).execute(share);
      document.querySelector<HTMLInputElement>(`#${LINK_FIELD_ID}`)?.select();
      messages.show('info', t('common.copyByHand'));
    }
  },
});

export const closeDialog = defineAction({
  id: 'publishing.close',
  hidden: true,
  run: (_, get) => get(PUBLISHER).closeDialog(),
});
