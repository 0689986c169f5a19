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
    const edits = recovery.latest!;
    await get(COMMANDS).execute(open, { model: edits.model });
    await model.refreshSources();
    const { scene, id } = model;
    const chosen =
      scene &&
      id === edits.model &&
      (await reconcile(get, 'restore', { base: edits.base, mine: edits.document, theirs: scene.document }));
    if (!chosen || model.scene !== scene) throw new Handled(t('error.cancelled'));
    const changed = chosen !== scene.document;
    // Push the recovered edits first, so that an undo brings them back even if they were not chosen.
    if (!changed) scene.replace('recovery.restore', edits.document);
    scene.replace('recovery.restore', chosen);
    recovery.drop(edits);
    get(MESSAGES).show(changed ? 'success' : 'info', t(changed ? 'recovery.restored' : 'model.conflict.taken'));
  },
});

export const discard = defineAction({
  id: 'recovery.discard',
  when: [hasUnsaved],
  async run(_, get) {
    const edits = get(RECOVERY).latest!;
    const { t } = get(I18N);
    const text = t('model.discard.about', { name: edits.name });
    const question = { title: t('model.discard'), text, accept: t('model.discard.accept'), dangerous: true };
    if (await get(MESSAGES).confirm(question)) get(RECOVERY).drop(edits);
  },
});

export const postpone = defineAction({
  id: 'recovery.postpone',
  hidden: true,
  run: (_, get) => get(RECOVERY).postpone(),
});
