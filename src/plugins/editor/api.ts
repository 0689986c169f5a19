import { z } from 'zod';
import { canEdit, defineAction, type Resolve } from '../../core';
import { ApiError, Handled, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { reconcile } from './conflicts';

export { variantLabel, variantLabelIn } from './variant-label';

/** Applies the user's choice as one undo step, so that a single undo restores their own edits. */
async function resolveConflict(get: Resolve): Promise<'settled' | 'theirs'> {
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
    // Loop, since someone may save again while the user resolves the conflict.
    for (;;) {
      try {
        await model.save();
        break;
      } catch (error) {
        if (!(error instanceof ApiError) || error.status !== 409) throw error;
      }
      if ((await resolveConflict(get)) === 'settled') continue;
      messages.show('info', t('model.conflict.taken'));
      // A caller such as Publish must not continue with edits that the user has not seen.
      if (quiet) throw new Handled(t('model.conflict'));
      return;
    }
    if (!quiet) messages.show('success', t('model.saved'));
  },
});
