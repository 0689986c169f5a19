// The editor's commands for a product's photo and look.
import { z } from 'zod';
import { baseName } from '../../../contracts/files';
import { COMMANDS, defineAction, updateSlice, type Loss, type Resolve } from '../../../core';
import { I18N, OPEN_MODEL, type ChosenFile } from '../../../services';
import { pickFiles } from '../../../workbench/kit';
import type { Replacer } from '../../variants/api';
import { ACCEPT_PHOTOS } from '../actions';
import { cornersSchema } from '../contract/corners';
import { isPhoto, optionsSchema, TURNS } from '../contract/generation';
import { withoutPhotoOptions } from '../contract/made-from';
import { fromPhoto } from '../model';
import { REMAKER, type Plan } from './remaker';
import { areAlike, currentSize, isFromPhoto, offeredSizes } from './sizes';
import { asItIs, change, index, planFor, planForAll, sizeAt, when } from './plans';
import { offerSize, resize, withdrawSize } from './size-actions';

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
      const { kind, ...options } = args;
      return { ...planForAll(get, options), ...(kind && { kind }) };
    }),
});

export const unify = defineAction({
  id: 'generate.unify',
  when: [
    ...when,
    (get) => offeredSizes(get).some((other) => !areAlike(sizeAt(get, undefined), other)) || 'generate.allAlike',
  ],
  run: (_, get) =>
    change(get, 'generate.unify', {}, () => planFor(sizeAt(get, undefined), offeredSizes(get).map(asItIs))),
});

export const confirm = defineAction({
  id: 'generate.confirm',
  when: [...when, (get) => offeredSizes(get).some(({ inDoubt }) => inDoubt) || 'generate.noDoubt'],
  run(_, get) {
    const scene = get(OPEN_MODEL).scene!;
    const confirmed = offeredSizes(get).reduce(
      (document, size) => updateSlice(document, scene.slices, fromPhoto, size.index, { inDoubt: false }),
      scene.document,
    );
    scene.replace('generate.confirm', confirmed);
  },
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
  const plan = planFor(sizeAt(get, at), offeredSizes(get).map(asItIs));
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
  hint: (get) => (isFromPhoto(get) === true ? 'generate.replaceHint' : undefined),
  takes: (get, at, [file, other]) =>
    file !== undefined && !other && isPhoto(file.path) && offeredSizes(get).some((size) => size.index === at),
  replace(get, chosen): Promise<Loss[]> {
    const photos = [...chosen].map(([at, [file]]): [number, ChosenFile] => [at, file!]);
    return get(REMAKER).change(replacePhoto.id, {}, () =>
      photos.length > 1 ? planOwnPhotos(get, photos) : planPhoto(get, ...photos[0]!),
    );
  },
};

export const panelCommands = [
  restyle,
  unify,
  confirm,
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
