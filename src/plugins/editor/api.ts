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

export const showOtherSave = defineAction({
  id: 'model.showOtherSave',
  when: [hasModel, (get) => get(OPEN_MODEL).outdated || 'model.current'],
  async run(_, get) {
    const model = get(OPEN_MODEL);
    await model.typed.commitAll();
    await takeOtherSave(get, model.dirty ? 'save' : undefined);
  },
});

/** False if the user took someone else's save in place of their own edits. */
async function saveEdits(get: Resolve, occasion: Conflict['occasion']): Promise<boolean> {
  const model = get(OPEN_MODEL);
  await model.typed.commitAll();
  if (!model.name) throw get(I18N).error('model.nameRequired');
  // Loop, since someone may save again while the user resolves the conflict.
  for (;;) {
    try {
      await model.save();
      return true;
    } catch (error) {
      if (!(error instanceof ApiError) || error.detail.code !== 'model.savedElsewhere') throw error;
    }
    if ((await takeOtherSave(get, occasion)) === 'settled') continue;
    get(MESSAGES).show('info', get(I18N).t('model.conflict.taken'));
    return false;
  }
}

/** Saves what is about to go live. If someone else has saved too, the user is shown that and asked. */
export async function saveToPublish(get: Resolve): Promise<void> {
  const model = get(OPEN_MODEL);
  const { id } = model;
  const { t } = get(I18N);
  if (!(await saveEdits(get, 'saveToPublish'))) throw new Handled(t('model.conflict'));
  await model.refresh(id!);
  if (model.id !== id || !model.outdated || (await takeOtherSave(get, 'publish')) === 'settled') return;
  get(MESSAGES).show('info', t('model.showing'));
  throw new Handled(t('model.conflict'));
}

export const save = defineAction({
  id: 'model.save',
  args: z.object({ quiet: z.boolean().optional() }),
  when: [canEdit],
  async run({ quiet }, get) {
    const { t } = get(I18N);
    const saved = await saveEdits(get, 'save');
    // A caller such as Preview must not continue with edits that the user has not seen.
    if (quiet && !saved) throw new Handled(t('model.conflict'));
    if (quiet) return;
    for (const form of get(OPEN_MODEL).unsavedForms) await form.save();
    if (saved) get(MESSAGES).show('success', t('model.saved'));
  },
});
