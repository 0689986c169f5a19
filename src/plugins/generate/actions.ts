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
import { cornersSchema } from './contract/corners';
import { baseName } from '../../contracts/files';
import { MessageError } from '../../contracts/message';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { COMMANDS, defineAction, messageOf, type Condition, type Resolve } from '../../core';
import { Handled, hasScope, I18N, MESSAGES, type ChosenFile } from '../../services';
import { NAVIGATION, pickFiles } from '../../workbench/kit';
import { CREATE_PATH } from '../upload/api';
import { ORDERS } from './orders';
import { STUDIO } from './studio';
import { readRow, type Form } from './studio-form';

export const ACCEPT_PHOTOS = PHOTO_FORMATS.map((format) => `.${format}`).join();

const when = [hasScope('modelW'), ((get) => !get(STUDIO).work.making || 'generate.busy') satisfies Condition];
const hasPhoto: Condition = (get) => get(STUDIO).work.photo !== undefined || 'generate.needsPhoto';
const isFlat: Condition = (get) => get(STUDIO).form.kind !== 'furniture' || 'generate.notForFurniture';

const complete: Condition = (get) => {
  const { sizes, kind, name } = get(STUDIO).form;
  const readings = sizes.map((row) => readRow(row, kind));
  if (!name.trim()) return 'model.nameRequired';
  if (sizes.some(({ text, photo }) => photo && !text.trim())) return 'generate.photoWithoutSize';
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
/** Publishes it in spite of doubts. */
const checked = z.boolean();

function requirePhoto([photo]: ChosenFile[], get: Resolve): ChosenFile {
  if (!photo) throw new Handled(get(I18N).t('error.cancelled'));
  if (!isPhoto(photo.path)) throw get(I18N).error('generate.notPhoto', { name: baseName(photo.path) });
  return photo;
}

function requireRow(at: number | undefined, get: Resolve): void {
  if (at !== undefined && !get(STUDIO).form.sizes[at]) throw get(I18N).error('generate.noSuchSize', { number: at + 1 });
}

async function takePhoto(files: ChosenFile[], get: Resolve): Promise<void> {
  get(STUDIO).take(requirePhoto(files, get));
  if (get(NAVIGATION).visit?.pathname !== CREATE_PATH) await get(NAVIGATION).go(CREATE_PATH);
}

const pickOne = (): Promise<ChosenFile[]> => pickFiles({ accept: ACCEPT_PHOTOS, multiple: false });
const pickPhoto = async (get: Resolve): Promise<void> => takePhoto(await pickOne(), get);

export const choosePhoto = defineAction({ id: 'generate.choosePhoto', when, run: (_, get) => pickPhoto(get) });

export const take = defineAction({
  id: 'generate.take',
  hidden: true,
  when,
  run: (_, get) => takePhoto(get(STUDIO).chosen.splice(0), get),
});

export const set = defineAction({
  id: 'generate.set',
  args: optionsSchema.extend({ kind: z.enum(KINDS), ...product.shape, checked }).partial(),
  hidden: true,
  when,
  run: (args, get) => get(STUDIO).set(definedFields(args)),
});

export const turn = defineAction({
  id: 'generate.turn',
  when: [...when, hasPhoto],
  run: (_, get) => get(STUDIO).set({ turn: TURNS[(TURNS.indexOf(get(STUDIO).options.turn) + 1) % TURNS.length] }),
});

/** Opens the dialog, on a size's own photo if `row` has one. */
export const markCorners = defineAction({
  id: 'generate.markCorners',
  args: z.object({ row: row.optional() }),
  when: [...when, hasPhoto, isFlat],
  async run(args, get) {
    requireRow(args.row, get);
    if (get(NAVIGATION).visit?.pathname !== CREATE_PATH) await get(NAVIGATION).go(CREATE_PATH);
    await get(STUDIO).startMarking(args.row);
  },
});

/** Null leaves it to Plinth to find the product. */
export const setCorners = defineAction({
  id: 'generate.setCorners',
  args: z.object({ corners: cornersSchema.nullable(), row: row.optional() }),
  hidden: true,
  when: [...when, hasPhoto, isFlat],
  run(args, get) {
    requireRow(args.row, get);
    get(STUDIO).setCorners(args.corners, args.row);
  },
});

export const chooseOwnPhoto = defineAction({
  id: 'generate.chooseOwnPhoto',
  args: z.object({ row }),
  hidden: true,
  when: [...when, hasPhoto, isFlat],
  async run(args, get) {
    requireRow(args.row, get);
    get(STUDIO).setOwnPhoto(args.row, requirePhoto(await pickOne(), get));
  },
});

export const removeOwnPhoto = defineAction({
  id: 'generate.removeOwnPhoto',
  args: z.object({ row }),
  hidden: true,
  when,
  run(args, get) {
    requireRow(args.row, get);
    get(STUDIO).setOwnPhoto(args.row, undefined);
  },
});

export const addSize = defineAction({
  id: 'generate.addSize',
  args: z.object({ size: sizeText.optional(), sku: sku.optional() }),
  when: [...when, hasPhoto, (get) => get(STUDIO).form.sizes.length < MAX_SIZES || 'generate.tooManySizes'],
  run(args, get) {
    const { sizes } = get(STUDIO).form;
    const kept = args.size ? sizes.filter((each) => each.text || each.sku || each.photo) : sizes;
    get(STUDIO).set({ sizes: [...kept, { text: args.size ?? '', sku: args.sku ?? '' }], shown: kept.length });
  },
});

/** Also shows that size in the preview. */
export const setSize = defineAction({
  id: 'generate.setSize',
  args: z.object({ row, size: sizeText.optional(), sku: sku.optional() }),
  hidden: true,
  when,
  run: (args, get) => get(STUDIO).setRow(args.row, definedFields({ text: args.size, sku: args.sku })),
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
    const {
      modelId,
      state,
      warnings,
      published = false,
    } = await get(STUDIO)
      .make()
      .catch((error: unknown) => {
        throw onScreen() ? new Handled(messageOf(error)) : error;
      });
    if (!onScreen() && state === 'done') get(MESSAGES).show('success', get(I18N).t('upload.finished', { count: 1 }));
    return { modelId, state, warnings, published };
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

export const rug = makeOne(
  'generate.rug',
  'rug',
  optionsSchema.pick({ shape: true, background: true, corners: true }).extend({ checked }),
);
export const wallArt = makeOne(
  'generate.wallArt',
  'wall-art',
  optionsSchema
    .pick({ style: true, frame: true, mat: true, orientation: true, background: true, corners: true })
    .extend({ checked }),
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
  markCorners,
  setCorners,
  chooseOwnPhoto,
  removeOwnPhoto,
  addSize,
  setSize,
  removeSize,
  make,
  clear,
];
