import { z } from 'zod';
import { MessageError } from '../../contracts/message';
import { defineAction, type Resolve } from '../../core';
import { editorPath, hasScope, I18N, OPEN_MODEL } from '../../services';
import { NAVIGATION } from '../../workbench/kit';

export const inspect = defineAction({
  id: 'model.inspect',
  hidden: true,
  async run(_, get) {
    const model = get(OPEN_MODEL);
    await model.loaded();
    const { state, name, settings } = model;
    if (state.is === 'failed') throw new MessageError(state.error);
    if (state.is !== 'open') throw get(I18N).error('reason.noModel');
    return { id: state.id, name, settings: structuredClone(settings) };
  },
});

export const open = defineAction({
  id: 'model.open',
  args: z.object({ model: z.uuid() }),
  hidden: true,
  when: [hasScope('modelW')],
  async run({ model }, get) {
    const { id, scene } = get(OPEN_MODEL);
    await get(NAVIGATION).go(editorPath(await get(OPEN_MODEL).refresh(model), id === model ? scene?.variant : 0));
    await get(OPEN_MODEL).loaded();
  },
});

export const reload = defineAction({
  id: 'model.reload',
  when: [(get) => get(OPEN_MODEL).id !== undefined || 'reason.noModel'],
  async run(_, get) {
    const model = get(OPEN_MODEL);
    if (await model.mayClose()) model.open(model.id!, model.scene?.variant);
    await model.loaded();
  },
});

export function openModelPath(get: Resolve): string | undefined {
  const { record, scene } = get(OPEN_MODEL);
  return record && editorPath(record, scene?.variant);
}

/** Opens the route's model, or redirects to the open one if the user keeps its unsaved edits. */
export async function enterEditor(
  { uuid = '', variant }: Record<string, string | undefined>,
  get: Resolve,
): Promise<string | undefined> {
  const model = get(OPEN_MODEL);
  if (model.id === uuid && model.state.is !== 'failed') {
    if (model.scene?.document.variants.some(({ index }) => index === Number(variant)))
      model.scene.showVariant(Number(variant));
    return undefined;
  }
  if (!(await model.mayClose())) return openModelPath(get);
  model.open(uuid, Number(variant) || 0);
  return undefined;
}
