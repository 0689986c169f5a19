import { z } from 'zod';
import { CONVENTIONS, FROM_PHOTO, importOptionsSchema, type ImportOptions } from '../../contracts/conversion';
import { FIRST_SOURCE } from '../../contracts/document';
import { canEdit, defineAction, reconvertSource, type Resolve } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL, PROGRESS, uploadSource, type ChosenFile } from '../../services';
import { pickFiles } from '../../workbench/kit';
import { findViewport } from '../viewport/api';
import { QUESTION } from './question';

/** Converts the upload on screen again, and shows the result in its variants. It is an edit like any other. */
async function convertAgain(get: Resolve, options: ImportOptions, files: readonly ChosenFile[] = []): Promise<void> {
  const model = get(OPEN_MODEL);
  const scene = model.scene!;
  const i18n = get(I18N);
  const asked = scene.document;
  const from = { ...model.source!, name: scene.source };
  async function edit(): Promise<void> {
    const name = await uploadSource(get, files, { ...options, from: from.name ?? FIRST_SOURCE });
    const { state } = model;
    if (state.is !== 'open' || state.scene !== scene) return;
    const to = { ...state.sources.get(name)!, name };
    const { document, losses } = reconvertSource(scene.document, scene.slices, from, to, asked);
    scene.replace('conversion.run', document, options);
    for (const lost of new Set(losses.map((loss) => i18n.t(loss.what, { name: loss.name }))))
      get(MESSAGES).show('warning', i18n.t('conversion.lost', { lost }));
  }
  await get(PROGRESS).track(model.editing(edit()));
  await model.loaded();
  if (model.scene === scene) get(MESSAGES).show('success', i18n.message('conversion.done'));
}

export const convert = defineAction({
  id: 'conversion.run',
  args: importOptionsSchema,
  when: [canEdit],
  run: (args, get) => convertAgain(get, args),
});

/** The same with one argument required, so that the palette asks for it. */
export const setUnit = defineAction({
  ...convert,
  id: 'conversion.setUnit',
  args: importOptionsSchema.pick({ unit: true }).required(),
});
export const setUp = defineAction({
  ...convert,
  id: 'conversion.setUp',
  args: importOptionsSchema.pick({ up: true }).required(),
});

/** Turns a fix that rests on a convention back, or on again. */
export const setConvention = defineAction({
  id: 'conversion.setConvention',
  args: z.object({ convention: z.enum(CONVENTIONS), follow: z.boolean() }),
  when: [canEdit],
  async run({ convention, follow }, get) {
    const cases = get(OPEN_MODEL).source!.conversion.conventions ?? [];
    if (!cases.some(({ name }) => name === convention)) throw get(I18N).error('conversion.noSuchCase');
    const ignore = cases.filter(({ name, note }) => (name === convention ? !follow : !note)).map(({ name }) => name);
    await convertAgain(get, { ignore });
  },
});

export const compare = defineAction({
  id: 'conversion.compare',
  when: [
    canEdit,
    (get) => get(OPEN_MODEL).source?.conversion.format !== FROM_PHOTO || 'conversion.fromPhoto',
    (get) => findViewport(get) !== undefined || 'conversion.noViewport',
  ],
  run: (_, get) => get(QUESTION).open(),
});

export const addFiles = defineAction({
  id: 'conversion.addFiles',
  when: [canEdit],
  async run(_, get) {
    const { source } = get(OPEN_MODEL);
    const files = await pickFiles();
    if (files.length && get(OPEN_MODEL).source === source) await convertAgain(get, {}, files);
  },
});
