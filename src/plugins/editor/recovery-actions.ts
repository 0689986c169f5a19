import { COMMANDS, defineAction, upgradeDocument, type Condition } from '../../core';
import { Handled, hasScope, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { open } from './actions';
import { reconcile } from './conflicts';
import { withOwnIndices } from './merge';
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
    if (!scene || id !== edits.model) throw new Handled(t('error.cancelled'));
    const versions = withOwnIndices({
      base: upgradeDocument(edits.base, scene.slices),
      mine: upgradeDocument(edits.document, scene.slices),
      theirs: scene.document,
    });
    const chosen = await reconcile(get, 'restore', versions);
    if (!chosen || model.scene !== scene) throw new Handled(t('error.cancelled'));
    const changed = chosen !== scene.document;
    for (const text of edits.refused) model.typed.restore(text);
    // Push the recovered edits first, so that an undo brings them back even if they were not chosen.
    if (!changed) scene.replace('recovery.restore', versions.mine);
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
