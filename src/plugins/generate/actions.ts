import { z } from 'zod';
import {
  isPhoto,
  KINDS,
  MAX_SIZES,
  optionsSchema,
  PHOTO_FORMATS,
  definedFields,
  TURNS,
  type Kind,
} from './contract/generation';
import { baseName } from '../../contracts/files';
import { MessageError } from '../../contracts/message';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { COMMANDS, defineAction, messageOf, type Condition, type Resolve } from '../../core';
import { Handled, hasScope, I18N, MESSAGES, type ChosenFile } from '../../services';
import { NAVIGATION, pickFiles } from '../../workbench/kit';
import { CREATE_PATH } from '../upload/api';
import { ORDERS } from './orders';
import { readRow, STUDIO, type Form } from './studio';

export const ACCEPT_PHOTOS = PHOTO_FORMATS.map((format) => `.${format}`).join();

const when = [hasScope('modelW'), ((get) => !get(STUDIO).work.making || 'generate.busy') satisfies Condition];
const hasPhoto: Condition = (get) => get(STUDIO).work.photo !== undefined || 'generate.needsPhoto';

const complete: Condition = (get) => {
  const { sizes, kind, name } = get(STUDIO).form;
  const readings = sizes.map((row) => readRow(row, kind));
  if (!name.trim()) return 'model.nameRequired';
  return (readings.some(({ size }) => size) && !readings.some(({ problem }) => problem)) || 'generate.needsSize';
};

const row = z
  .int()
  .min(0)
  .max(MAX_SIZES - 1);
const sizeText = z.string().max(200);
const sku = z.string().max(100);
const product = z.object({
  name: z.string().max(MAX_NAME_LENGTH),
  productUrl: z.string().max(2000),
  publish: z.boolean(),
});

async function takePhoto([photo]: ChosenFile[], get: Resolve): Promise<void> {
  if (!photo) throw new Handled(get(I18N).t('error.cancelled'));
  if (!isPhoto(photo.path)) throw get(I18N).error('generate.notPhoto', { name: baseName(photo.path) });
  get(STUDIO).take(photo);
  if (get(NAVIGATION).visit?.pathname !== CREATE_PATH) await get(NAVIGATION).go(CREATE_PATH);
}

const pickPhoto = async (get: Resolve): Promise<void> =>
  takePhoto(await pickFiles({ accept: ACCEPT_PHOTOS, multiple: false }), get);

export const choosePhoto = defineAction({ id: 'generate.choosePhoto', when, run: (_, get) => pickPhoto(get) });

export const take = defineAction({
  id: 'generate.take',
  hidden: true,
  when,
  run: (_, get) => takePhoto(get(STUDIO).chosen.splice(0), get),
});

export const set = defineAction({
  id: 'generate.set',
  args: optionsSchema.extend({ kind: z.enum(KINDS), ...product.shape }).partial(),
  hidden: true,
  when,
  run: (args, get) => get(STUDIO).set(definedFields(args)),
});

export const turn = defineAction({
  id: 'generate.turn',
  when: [...when, hasPhoto],
  run: (_, get) => get(STUDIO).set({ turn: TURNS[(TURNS.indexOf(get(STUDIO).form.turn) + 1) % TURNS.length] }),
});

export const addSize = defineAction({
  id: 'generate.addSize',
  args: z.object({ size: sizeText.optional(), sku: sku.optional() }),
  when: [...when, hasPhoto, (get) => get(STUDIO).form.sizes.length < MAX_SIZES || 'generate.tooManySizes'],
  run(args, get) {
    const { sizes } = get(STUDIO).form;
    const kept = args.size ? sizes.filter((each) => each.text || each.sku) : sizes;
    get(STUDIO).set({ sizes: [...kept, { text: args.size ?? '', sku: args.sku ?? '' }], shown: kept.length });
  },
});

/** Also shows that size in the preview. */
export const setSize = defineAction({
  id: 'generate.setSize',
  args: z.object({ row, size: sizeText.optional(), sku: sku.optional() }),
  hidden: true,
  when,
  run(args, get) {
    const sizes = get(STUDIO).form.sizes.map((each, at) =>
      at === args.row ? { text: args.size ?? each.text, sku: args.sku ?? each.sku } : each,
    );
    get(STUDIO).set({ sizes, shown: args.row });
  },
});

export const removeSize = defineAction({
  id: 'generate.removeSize',
  args: z.object({ row }),
  hidden: true,
  when: [...when, (get) => get(STUDIO).form.sizes.length > 1 || 'generate.lastSize'],
  run: (args, get) => get(STUDIO).set({ sizes: get(STUDIO).form.sizes.toSpliced(args.row, 1), shown: 0 }),
});

export const make = defineAction({
  id: 'generate.make',
  when: [...when, hasPhoto, complete],
  async run(_, get) {
    const onScreen = (): boolean => get(NAVIGATION).visit?.pathname === CREATE_PATH;
    const { modelId, state, warnings } = await get(STUDIO)
      .make()
      .catch((error: unknown) => {
        throw onScreen() ? new Handled(messageOf(error)) : error;
      });
    if (!onScreen() && state === 'done') get(MESSAGES).show('success', get(I18N).t('upload.finished', { count: 1 }));
    return { modelId, state, warnings };
  },
});

export const clear = defineAction({
  id: 'generate.clear',
  when: [...when, (get) => Boolean(get(STUDIO).work.photo ?? get(STUDIO).work.made) || 'generate.needsPhoto'],
  run: (_, get) => get(STUDIO).clear(),
});

/** Makes a product in one go, from the photo on the Create page or one that it asks for. `;` separates several sizes. */
function makeOne<S extends z.ZodRawShape>(
  id: string,
  kind: Kind,
  options: z.ZodObject<S>,
  conditions: Condition[] = [],
) {
  return defineAction({
    id,
    args: z.object({ size: z.string().min(1).max(2000), ...product.partial().shape, ...options.partial().shape }),
    when: [...when, ...conditions],
    async run(args, get) {
      const { size, ...settings } = args as Partial<Form> & { size: string };
      const studio = get(STUDIO);
      const sizes = size.split(';').map((text) => ({ text: text.trim(), sku: '' }));
      for (const each of sizes) {
        const { problem } = readRow(each, kind);
        if (problem) throw new MessageError(problem);
      }
      if (!studio.work.photo) await pickPhoto(get);
      studio.set({ ...(settings.frame && { style: 'framed' }), ...definedFields(settings), kind, sizes, shown: 0 });
      return get(COMMANDS).execute(make);
    },
  });
}

export const rug = makeOne('generate.rug', 'rug', optionsSchema.pick({ shape: true, background: true }));
export const wallArt = makeOne(
  'generate.wallArt',
  'wall-art',
  optionsSchema.pick({ style: true, frame: true, mat: true, orientation: true }),
);
export const furniture = makeOne('generate.furniture', 'furniture', z.object({}), [
  (get) => get(ORDERS).canMake('furniture') || 'generate.noProvider',
]);

export const studioCommands = [
  rug,
  wallArt,
  furniture,
  choosePhoto,
  take,
  set,
  turn,
  addSize,
  setSize,
  removeSize,
  make,
  clear,
];
