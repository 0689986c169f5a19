// The editor's commands for a product that was made from a photo.
import { z } from 'zod';
import { baseName } from '../../../contracts/files';
import { MessageError } from '../../../contracts/message';
import { line } from '../../../contracts/text';
import {
  canEdit,
  COMMANDS,
  defineAction,
  isEqual,
  offeredOf,
  withRetired,
  writeListing,
  type Fields,
  type Loss,
  type Resolve,
} from '../../../core';
import { I18N, MESSAGES, OPEN_MODEL, type ChosenFile } from '../../../services';
import { pickFiles } from '../../../workbench/kit';
import type { Replacer } from '../../variants/api';
import { ACCEPT_PHOTOS } from '../actions';
import { cornersSchema } from '../contract/corners';
import { formatSize, parseSize, variantNameOf, type Size } from '../contract/dimensions';
import { definedFields, isPhoto, MAX_SIZES, optionsSchema, TURNS, type Options } from '../contract/generation';
import { withoutPhotoOptions } from '../contract/made-from';
import { REMAKER, type Plan, type PlannedSize } from './remaker';
import { currentSize, isFromPhoto, offeredSizes, photoSizes, type PhotoSize } from './sizes';

const when = [canEdit, isFromPhoto];
const index = z.int().min(0).optional();
const sizeText = z.string().min(1).max(200);

const asItIs = ({ index: at, size, madeFrom: { own } }: PhotoSize): PlannedSize => ({
  index: at,
  size,
  photo: own?.photo.id,
  corners: own?.corners,
});

function sizeAt(get: Resolve, wanted: number | undefined): PhotoSize {
  const size = wanted === undefined ? currentSize(get) : offeredSizes(get).find((each) => each.index === wanted);
  if (!size) throw get(I18N).error('generate.notFromPhoto');
  return size;
}

/** Makes these sizes with the product's photo and look. */
const planFor = ({ madeFrom: { kind, photo, options } }: PhotoSize, sizes: PlannedSize[]): Plan => ({
  kind,
  photo,
  options,
  sizes,
});

function planForAll(get: Resolve, change: Partial<Options>): Plan {
  const plan = planFor(sizeAt(get, undefined), offeredSizes(get).map(asItIs));
  return { ...plan, options: { ...plan.options, ...change } };
}

async function change(get: Resolve, command: string, args: Fields, plan: () => Plan): Promise<void> {
  const i18n = get(I18N);
  const losses = await get(REMAKER).change(command, args, plan);
  for (const lost of new Set(losses.map((loss) => i18n.t(loss.what, { name: loss.name }))))
    get(MESSAGES).show('warning', i18n.t('generate.lost', { lost }));
}

export const restyle = defineAction({
  id: 'generate.restyle',
  args: optionsSchema
    .omit({ corners: true })
    .extend({ kind: z.enum(['rug', 'wall-art']) })
    .partial(),
  hidden: true,
  when,
  run: (args, get) =>
    change(get, 'generate.restyle', args, () => {
      const { kind, ...options } = definedFields(args);
      return { ...planForAll(get, { ...(options.frame && { style: 'framed' }), ...options }), ...(kind && { kind }) };
    }),
});

export const turnProduct = defineAction({
  id: 'generate.turnProduct',
  when,
  run: (_, get) =>
    change(get, 'generate.turnProduct', {}, () => {
      const { turn = 0 } = sizeAt(get, undefined).madeFrom.options;
      return planForAll(get, { turn: TURNS[(TURNS.indexOf(turn) + 1) % TURNS.length] });
    }),
});

export const showCorners = defineAction({
  id: 'generate.showCorners',
  args: z.object({ shown: z.boolean().optional() }),
  when,
  async run({ shown = true }, get) {
    if (shown) await get(COMMANDS).execute('panel.open', { panel: 'photo' });
    get(REMAKER).cut(shown);
  },
});

/** Of the photo that the size shows. They say which side is the top, in place of a turn. With null, Plinth looks for the product. */
export const cutOut = defineAction({
  id: 'generate.cutOut',
  args: z.object({ corners: cornersSchema.nullable(), index }),
  hidden: true,
  when,
  run(args, get) {
    const { index: at } = sizeAt(get, args.index);
    get(REMAKER).cut(false);
    return change(get, 'generate.cutOut', args, () => {
      const size = sizeAt(get, at);
      const { corners } = args;
      return size.madeFrom.own ? planFor(size, [{ ...asItIs(size), corners }]) : planForAll(get, { corners, turn: 0 });
    });
  },
});

/** Two photos from a phone may have one name, and a staged photo is known by its path. */
function named(files: ChosenFile[]): ChosenFile[] {
  return files.map((file, at) =>
    files.findIndex(({ path }) => path === file.path) === at ? file : { ...file, path: `${at}/${file.path}` },
  );
}

function planOwnPhotos(get: Resolve, chosen: [index: number, photo: ChosenFile][]): Plan {
  const files = named(chosen.map(([, file]) => file));
  const sizes = chosen.map(([at], place) => ({ index: at, size: sizeAt(get, at).size, photo: files[place]!.path }));
  return { ...planFor(sizeAt(get, chosen[0]![0]), sizes), files };
}

/** In place of the photo that the size shows. */
function planPhoto(get: Resolve, at: number, photo: ChosenFile): Plan {
  if (sizeAt(get, at).madeFrom.own) return planOwnPhotos(get, [[at, photo]]);
  const plan = planForAll(get, {});
  return { ...plan, options: withoutPhotoOptions(plan.options), files: [photo] };
}

function photoCommand(id: string, plan: (get: Resolve, at: number, photo: ChosenFile) => Plan) {
  return defineAction({
    id,
    args: z.object({ index }),
    when,
    async run(args, get) {
      const { index: at } = sizeAt(get, args.index);
      const { scene } = get(OPEN_MODEL);
      const [photo] = await pickFiles({ accept: ACCEPT_PHOTOS, multiple: false });
      if (!photo || scene !== get(OPEN_MODEL).scene) return;
      if (!isPhoto(photo.path)) throw get(I18N).error('generate.notPhoto', { name: baseName(photo.path) });
      await change(get, id, args, () => plan(get, at, photo));
    },
  });
}

export const replacePhoto = photoCommand('generate.replacePhoto', planPhoto);
export const giveOwnPhoto = photoCommand('generate.giveOwnPhoto', (get, at, photo) =>
  planOwnPhotos(get, [[at, photo]]),
);

export const takeOwnPhoto = defineAction({
  id: 'generate.takeOwnPhoto',
  args: z.object({ index }),
  when: [...when, (get) => currentSize(get)?.madeFrom.own !== undefined || 'generate.noOwnPhoto'],
  run(args, get) {
    const { index: at } = sizeAt(get, args.index);
    return change(get, 'generate.takeOwnPhoto', args, () =>
      planFor(sizeAt(get, at), [{ index: at, size: sizeAt(get, at).size }]),
    );
  },
});

/** One photo takes the place of the one that its size shows. Of several, each becomes its size's own. */
export const photoReplacer: Replacer = {
  takes: (get, at, [file, other]) =>
    file !== undefined && !other && isPhoto(file.path) && offeredSizes(get).some((size) => size.index === at),
  replace(get, chosen): Promise<Loss[]> {
    const photos = [...chosen].map(([at, [file]]): [number, ChosenFile] => [at, file!]);
    return get(REMAKER).change(replacePhoto.id, {}, () =>
      photos.length > 1 ? planOwnPhotos(get, photos) : planPhoto(get, ...photos[0]!),
    );
  },
};

function readSize(get: Resolve, text: string, except?: number): { size: Size; name: string } {
  const { size, problem } = parseSize(text);
  if (problem) throw new MessageError(problem);
  if (offeredSizes(get).some((other) => other.index !== except && isEqual(other.size, size)))
    throw get(I18N).error('generate.hasSize', { size: formatSize(size) });
  return { size, name: variantNameOf(text, size) };
}

export const resize = defineAction({
  id: 'generate.resize',
  args: z.object({ size: sizeText, index }),
  when,
  run(args, get) {
    const { index: at } = sizeAt(get, args.index);
    return change(get, 'generate.resize', args, () =>
      planFor(sizeAt(get, at), [{ ...asItIs(sizeAt(get, at)), ...readSize(get, args.size, at) }]),
    );
  },
});

export const offerSize = defineAction({
  id: 'generate.offerSize',
  args: z.object({ size: sizeText, sku: line(100).optional() }),
  when: [...when, (get) => offeredSizes(get).length < MAX_SIZES || 'generate.tooManySizes'],
  run: (args, get) =>
    change(get, 'generate.offerSize', args, () => {
      const wanted = readSize(get, args.size);
      const withdrawn = photoSizes(get).find(({ size }) => isEqual(size, wanted.size));
      return planFor(sizeAt(get, undefined), [{ index: withdrawn?.index, ...wanted, sku: args.sku ?? '' }]);
    }),
});

/** Every model keeps its variant 0, so that one is only no longer sold. */
export const withdrawSize = defineAction({
  id: 'generate.withdrawSize',
  args: z.object({ index }),
  when: [...when, (get) => offeredOf(get(OPEN_MODEL).scene!.document).length > 1 || 'generate.lastSize'],
  run(args, get) {
    const { index: at } = sizeAt(get, args.index);
    const scene = get(OPEN_MODEL).scene!;
    const { document, slices } = scene;
    const variants = document.variants.flatMap((each) => {
      if (each.index !== at) return each;
      return at ? [] : { ...each, discontinued: true as const };
    });
    const without = withRetired({ ...document, variants }, document);
    const wasShown = scene.variant === at;
    scene.replace('generate.withdrawSize', at ? without : writeListing(without, slices, 0, { sku: '' }), args);
    if (wasShown) scene.showVariant(offeredOf(without)[0]!);
  },
});

export const panelCommands = [
  restyle,
  turnProduct,
  showCorners,
  cutOut,
  replacePhoto,
  giveOwnPhoto,
  takeOwnPhoto,
  resize,
  offerSize,
  withdrawSize,
];
