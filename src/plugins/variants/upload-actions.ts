import { z } from 'zod';
import { exportAdviceAmong } from '../../contracts/closed-formats';
import { MAX_VARIANTS } from '../../contracts/document';
import { isAccepted, isLitter, modelsAmong, nameFromPath } from '../../contracts/files';
import type { Format } from '../../contracts/formats';
import { MessageError, toMessage } from '../../contracts/message';
import { joined } from '../../contracts/messages';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { acceptOf, hasModelFile, joinFiles } from '../../contracts/upload-plan';
import {
  canEdit,
  defineAction,
  PLUGINS,
  variantIndices,
  withUploadVariants,
  writeSlice,
  type Condition,
  type Loss,
  type Resolve,
} from '../../core';
import { CONFIG, Handled, I18N, MESSAGES, OPEN_MODEL, PROGRESS, uploadSource, type ChosenFile } from '../../services';
import { pickFiles } from '../../workbench/kit';
import type { Replacer } from './api';
import { variant } from './model';
import { alikeOf, replaceSource, type Replaced } from './replace-source';
import { REPLACEMENT } from './replacement';

/** Asks for one model's files. Unsupported files are skipped with a warning. Files with no model join those chosen `before`. */
async function pickModel(get: Resolve, before: readonly ChosenFile[] = []): Promise<ChosenFile[]> {
  const { formats } = get(CONFIG);
  const all = (await pickFiles({ accept: acceptOf(formats) })).filter(({ path }) => !isLitter(path));
  const strays = all.filter(({ path }) => !isAccepted(path, formats));
  const advice = hasModelFile(all, formats) ? [] : exportAdviceAmong(strays.map(({ path }) => path));
  if (advice.length) throw new MessageError(joined.sentences({ messages: advice }));
  for (const { path } of strays) get(MESSAGES).show('warning', get(I18N).t('variants.unsupported', { name: path }));
  const files = all.filter((file) => !strays.includes(file));
  return !files.length || hasModelFile(files, formats) ? files : joinFiles(before, files);
}

export const mainFileOf = (files: readonly ChosenFile[], formats: readonly Format[]): string =>
  modelsAmong(
    files.map(({ path }) => path),
    formats,
  )[0]?.path ?? files[0]!.path;

const hasRoom: Condition = (get) => get(OPEN_MODEL).scene!.document.variants.length < MAX_VARIANTS || 'variants.full';

export const upload = defineAction({
  id: 'variants.upload',
  when: [canEdit, hasRoom],
  async run(_, get) {
    const model = get(OPEN_MODEL);
    const scene = model.scene!;
    const dialog = get(REPLACEMENT);
    const files = await pickModel(get, dialog.refused);
    if (!files.length || model.scene !== scene) return;
    dialog.refused = files;
    get(MESSAGES).show('info', get(I18N).t('variants.uploading'));
    const source = await get(PROGRESS).track(uploadSource(get, files));
    dialog.refused = [];
    if (model.scene !== scene) return;
    const { document } = scene;
    const index = scene.freeIndex;
    const added = { ...document, variants: [...document.variants, { index, source, slices: {} }] };
    const named = writeSlice(added, variant, index, {
      ...variant.defaults,
      variantName: nameFromPath(mainFileOf(files, get(CONFIG).formats)).slice(0, MAX_NAME_LENGTH),
    });
    scene.replace('variants.upload', withUploadVariants(named, scene.slices, index, scene.factsOf(source)));
    await model.loaded();
  },
});

const idle: Condition = (get) => get(REPLACEMENT).progress?.is !== 'uploading' || 'variants.uploading';

export const replace = defineAction({
  id: 'variants.replace',
  when: [canEdit, idle],
  run: (_, get) => get(REPLACEMENT).open(),
});
export const closeReplace = defineAction({
  id: 'variants.closeReplace',
  hidden: true,
  when: [idle],
  run: (_, get) => get(REPLACEMENT).show(undefined),
});

export const chooseReplacement = defineAction({
  id: 'variants.chooseReplacement',
  args: z.object({ index: z.int().min(0), clear: z.boolean().optional() }),
  hidden: true,
  when: [canEdit, idle],
  async run({ index, clear }, get) {
    const files = clear ? [] : await pickModel(get, get(REPLACEMENT).chosen.get(index));
    if (clear || files.length) get(REPLACEMENT).choose(index, files);
  },
});

export const replaceAlike = defineAction({
  id: 'variants.replaceAlike',
  args: z.object({ alike: z.boolean() }),
  hidden: true,
  when: [idle],
  current: (get) => ({ alike: get(REPLACEMENT).alike }),
  run: ({ alike }, get) => get(REPLACEMENT).setAlike(alike),
});

/** Converts every chosen model before it changes anything, so that one bad file leaves the document as it was. */
async function replaceChosen(get: Resolve): Promise<Omit<Replaced, 'document'>> {
  const model = get(OPEN_MODEL);
  const { chosen, alike } = get(REPLACEMENT);
  const scene = model.scene!;
  const replacers = get(PLUGINS).all('replacers');
  const takenBy = (replacer?: Replacer): [number, ChosenFile[]][] =>
    [...chosen].filter(([index, files]) => replacers.find((each) => each.takes(get, index, files)) === replacer);
  const sources = new Map<number, string>();
  for (const [index, files] of takenBy(undefined)) {
    sources.set(index, await uploadSource(get, files));
    if (model.scene !== scene) throw new Handled(get(I18N).t('error.cancelled'));
  }
  const lost: Loss[] = [];
  for (const replacer of replacers) {
    const taken = takenBy(replacer);
    if (taken.length) lost.push(...(await replacer.replace(get, new Map(taken))));
  }
  if (!sources.size) return { losses: lost, added: [] };
  const before = scene.document;
  const { variant: shown, factsOf, freeIndex: firstFree } = scene;
  const followers = [...sources].map(([leader, source]) => ({
    leader,
    indices: alike ? alikeOf(before, scene.slices, leader, { source, factsOf }) : [],
  }));
  const leaderOf = (index: number): number | undefined =>
    sources.has(index) ? index : followers.find(({ indices }) => indices.includes(index))?.leader;
  const result: Replaced = { document: before, losses: lost, added: [] };
  for (const [leader, source] of sources) {
    const variants = variantIndices(before).filter((index) => leaderOf(index) === leader);
    // A plain file that was chosen for one variant is that variant's, whatever colourway it was.
    const forced = !alike || !factsOf(source).materialVariants.length ? [leader] : [];
    const { document, losses, added } = replaceSource(result.document, scene.slices, {
      source,
      variants,
      forced,
      factsOf,
      firstFree,
    });
    Object.assign(result, { document, losses: [...result.losses, ...losses], added: [...result.added, ...added] });
  }
  scene.replace(replace.id, result.document);
  scene.showVariant(shown);
  return result;
}

export const runReplace = defineAction({
  id: 'variants.runReplace',
  hidden: true,
  when: [canEdit, idle, (get) => get(REPLACEMENT).chosen.size > 0 || 'variants.chooseFirst'],
  async run(_, get) {
    const dialog = get(REPLACEMENT);
    dialog.show({ is: 'uploading' });
    try {
      dialog.show({ is: 'done', ...(await replaceChosen(get)) });
    } catch (error) {
      const failure = toMessage(error);
      dialog.show(error instanceof Handled ? undefined : { is: 'choosing', error: failure });
      throw new Handled(failure.message);
    }
  },
});
