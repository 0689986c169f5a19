import { z } from 'zod';
import { canEdit, defineAction, hasModel, type Resolve } from '../../core';
import { ApiError, Handled, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { reconcile, type Conflict } from './conflicts';

/**
 * Bases the edits on what someone else saved. The user's choice is one undo step, so that a single undo restores their
 * own edits. Without an `occasion`, theirs is shown without a question.
 */
async function takeOtherSave(get: Resolve, occasion?: Conflict['occasion']): Promise<'settled' | 'theirs'> {
  const model = get(OPEN_MODEL);
  const { scene, saved } = model;
  const stored = await model.refreshSources();
  const cancelled = new Handled(get(I18N).t('model.conflict'));
  if (!scene || !saved || !stored || model.scene !== scene) throw cancelled;
  scene.makeRoomFor(stored.document);
  const versions = { base: saved, mine: scene.document, theirs: stored.document };
  const chosen = occasion ? await reconcile(get, occasion, versions) : stored.document;
  if (!chosen || model.scene !== scene) throw cancelled;
  const { variant } = scene;
  scene.replace('model.resolveConflict', chosen);
  if (chosen.variants.some(({ index }) => index === variant)) scene.showVariant(variant);
  model.rebase(stored);
  return chosen === stored.document ? 'theirs' : 'settled';
}

/** Call it after a save, before what is saved goes live. If someone has saved since, the user is shown that and asked. */
export async function confirmOtherSave(get: Resolve): Promise<void> {
  const model = get(OPEN_MODEL);
  await model.refresh(model.id!);
  if (!model.outdated || (await takeOtherSave(get, 'publish')) === 'settled') return;
  get(MESSAGES).show('info', get(I18N).t('model.showing'));
  throw new Handled(get(I18N).t('model.conflict'));
}

export const showOtherSave = defineAction({
  id: 'model.showOtherSave',
  when: [hasModel, (get) => get(OPEN_MODEL).outdated || 'model.current'],
  async run(_, get) {
    const model = get(OPEN_MODEL);
    await model.typed.commitAll();
    await takeOtherSave(get, model.dirty ? 'save' : undefined);
  },
});

export const save = defineAction({
  id: 'model.save',
  args: z.object({ quiet: z.boolean().optional() }),
  when: [canEdit],
  async run({ quiet }, get) {
    const model = get(OPEN_MODEL);
    const messages = get(MESSAGES);
    const { t } = get(I18N);
    await model.typed.commitAll();
    if (!model.name) throw get(I18N).error('model.nameRequired');
    // Loop, since someone may save again while the user resolves the conflict.
    for (;;) {
      try {
        await model.save();
        break;
      } catch (error) {
        if (!(error instanceof ApiError) || error.detail.code !== 'model.savedElsewhere') throw error;
      }
      if ((await takeOtherSave(get, 'save')) === 'settled') continue;
      messages.show('info', t('model.conflict.taken'));
      // A caller such as Publish must not continue with edits that the user has not seen.
      if (quiet) throw new Handled(t('model.conflict'));
      return;
    }
    if (!quiet) messages.show('success', t('model.saved'));
  },
});
