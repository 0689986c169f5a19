import { z } from 'zod';
import { canEdit, defineAction, type Resolve } from '../../core';
import { ApiError, Handled, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { reconcile } from './conflicts';

export { variantLabel, variantLabelIn } from './variant-label';

/** Whatever is chosen is one undo step, so the user's own edits are never further away than that. */
async function settleConflict(get: Resolve): Promise<'settled' | 'theirs'> {
  const model = get(OPEN_MODEL);
  const { t } = get(I18N);
  const { scene, saved } = model;
  const stored = await model.refreshSources();
  const versions = scene && saved && stored && { base: saved, mine: scene.document, theirs: stored.document };
  const chosen = versions && model.scene === scene && (await reconcile(get, 'save', versions));
  if (!chosen || model.scene !== scene) throw new Handled(t('model.conflict'));
  const { variant } = scene;
  scene.replace('model.resolveConflict', chosen);
  if (chosen.variants.some(({ index }) => index === variant)) scene.showVariant(variant);
  model.rebase(stored);
  return chosen === stored.document ? 'theirs' : 'settled';
}

export const save = defineAction({
  id: 'model.save',
  args: z.object({ quiet: z.boolean().optional() }),
  when: [canEdit],
  async run({ quiet }, get) {
    const model = get(OPEN_MODEL);
    const messages = get(MESSAGES);
    const { t } = get(I18N);
    if (!model.name) throw get(I18N).error('model.nameRequired');
    // A third save may come while the user chooses.
    for (;;) {
      try {
        await model.save();
        break;
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
      }
      if ((await settleConflict(get)) === 'settled') continue;
      messages.show('info', t('model.conflict.taken'));
      // What the save was for, such as publishing, must not go on with edits that the user has not seen.
      if (quiet) throw new Handled(t('model.conflict'));
      return;
    }
    if (!quiet) messages.show('success', t('model.saved'));
  },
});
