import { COMMANDS, defineAction, type Condition } from '../../core';
import { Handled, hasScope, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { open } from './actions';
import { reconcile } from './conflicts';
import { RECOVERY } from './recovery';

const hasUnsaved: Condition = (get) => get(RECOVERY).latest !== undefined || 'recovery.none';

export const restore = defineAction({
  id: 'recovery.restore',
  when: [hasScope('modelW'), hasUnsaved],
  async run(_, get) {
    const model = get(OPEN_MODEL);
    const recovery = get(RECOVERY);
    const { t } = get(I18N);
    const kept = recovery.latest!;
    await get(COMMANDS).execute(open, { model: kept.model });
    await model.refreshSources();
    const { scene, id } = model;
    const chosen =
      scene &&
      id === kept.model &&
      (await reconcile(get, 'restore', { base: kept.base, mine: kept.document, theirs: scene.document }));
    if (!chosen || model.scene !== scene) throw new Handled(t('error.cancelled'));
    const changed = chosen !== scene.document;
    // The edits that were not chosen stay one undo away.
    if (!changed) scene.replace('recovery.restore', kept.document);
    scene.replace('recovery.restore', chosen);
    recovery.drop(kept);
    get(MESSAGES).show(changed ? 'success' : 'info', t(changed ? 'recovery.restored' : 'model.conflict.taken'));
  },
});

export const discard = defineAction({
  id: 'recovery.discard',
  when: [hasUnsaved],
  async run(_, get) {
    const kept = get(RECOVERY).latest!;
    const { t } = get(I18N);
    const text = t('model.discard.about', { name: kept.name });
    const question = { title: t('model.discard'), text, accept: t('model.discard.accept'), dangerous: true };
    if (await get(MESSAGES).confirm(question)) get(RECOVERY).drop(kept);
  },
});

export const postpone = defineAction({
  id: 'recovery.postpone',
  hidden: true,
  run: (_, get) => get(RECOVERY).postpone(),
});
