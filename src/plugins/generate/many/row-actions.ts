// What the user does with one product of the list. `row` is its first row in the spreadsheet.
import { z } from 'zod';
import { baseName } from '../../../contracts/files';
import { defineAction, type Condition, type Resolve } from '../../../core';
import { hasScope, I18N, MESSAGES, QUERIES } from '../../../services';
import { pickFiles } from '../../../workbench/kit';
import { ACCEPT_PHOTOS } from '../actions';
import { cornersSchema } from '../contract/corners';
import { definedFields, isPhoto, MAX_SIZES, optionsSchema, withOptions } from '../contract/generation';
import { BATCH } from './batch';
import { isFixed, keyOf } from './differences';
import { fingerprint } from './fingerprints';
import type { Item } from './item';
import type { Mends } from './plan';

const idle: Condition = (get) => !get(BATCH).state.running || 'generate.busy';
const canWrite = [hasScope('modelW')];
export const when = [...canWrite, idle];

export const rowSchema = z.int().min(1);
const row = rowSchema;
/** A size's place among the product's. */
const size = z
  .int()
  .min(0)
  .max(MAX_SIZES - 1);

export function itemAt(get: Resolve, at: number): Item {
  const item = get(BATCH).state.items.find((each) => each.row === at);
  if (!item) throw get(I18N).error('generate.row.unknown', { row: at });
  if (item.state.busy) throw get(I18N).error('generate.busy');
  return item;
}

function mendSize(get: Resolve, item: Item, at: number, change: NonNullable<Mends['sizes']>[string]): void {
  const found = item.target?.recipe.sizes[at];
  if (!found) throw get(I18N).error('generate.row.unknownSize');
  const { mends } = item.state;
  const key = keyOf(found);
  item.change({ mends: { ...mends, sizes: { ...mends.sizes, [key]: { ...mends.sizes?.[key], ...change } } } });
}

export const include = defineAction({
  id: 'generate.include',
  args: z.object({ row, included: z.boolean() }),
  hidden: true,
  when,
  run: (args, get) =>
    get(BATCH)
      .state.items.find((item) => item.row === args.row)
      ?.set({ included: args.included }),
});

export const mendRow = defineAction({
  id: 'generate.mendRow',
  args: optionsSchema
    .extend({ kind: z.enum(['rug', 'wall-art']) })
    .partial()
    .extend({ row }),
  hidden: true,
  when: canWrite,
  run({ row: at, ...options }, get) {
    const item = itemAt(get, at);
    const { mends } = item.state;
    item.change({ mends: { ...mends, options: withOptions(mends.options ?? {}, options) } });
  },
});

/** `corners` are those of the size's own photo. `photo: null` takes that away. */
export const mendRowSize = defineAction({
  id: 'generate.mendRowSize',
  args: z.object({ row, size, corners: cornersSchema.nullish(), photo: z.null().optional() }),
  hidden: true,
  when: canWrite,
  run: ({ row: at, size: place, corners, photo }, get) =>
    mendSize(get, itemAt(get, at), place, photo === null ? { photo, corners: null } : definedFields({ corners })),
});

/** With `size`, the photo is for that size alone. */
export const chooseRowPhoto = defineAction({
  id: 'generate.chooseRowPhoto',
  args: z.object({ row, size: size.optional() }),
  hidden: true,
  when: canWrite,
  async run(args, get) {
    const item = itemAt(get, args.row);
    const [file] = await pickFiles({ accept: ACCEPT_PHOTOS, multiple: false });
    if (!file) return;
    if (!isPhoto(file.path)) throw get(I18N).error('generate.notPhoto', { name: baseName(file.path) });
    const photo = await fingerprint(file);
    const { mends, mendFiles, busy } = item.state;
    if (busy) throw get(I18N).error('generate.busy');
    item.set({ mendFiles: new Map([...mendFiles, [photo, file]]) });
    if (args.size !== undefined) return mendSize(get, item, args.size, { photo, corners: null });
    item.change({ mends: { ...mends, photo, options: { ...mends.options, corners: null, turn: 0 } } });
  },
});

/** Says that the result looks right, so that doubts do not keep it a draft. It lapses when the result changes. */
export const checkRow = defineAction({
  id: 'generate.checkRow',
  args: z.object({ row, checked: z.boolean().default(true) }),
  hidden: true,
  when: canWrite,
  run(args, get) {
    const item = itemAt(get, args.row);
    if (args.checked && !item.reviewed?.review) throw get(I18N).error('generate.row.notSeen');
    item.set({ checked: args.checked ? item.look : undefined });
  },
});

export const reviewRow = defineAction({
  id: 'generate.reviewRow',
  args: z.object({ row }),
  hidden: true,
  when: canWrite,
  run(args, get) {
    itemAt(get, args.row).set({ reviewed: undefined });
    get(BATCH).reviewer.wake();
  },
});

/** Whether to take one of the spreadsheet's differences. For a size that it no longer lists, that removes the size. */
export const applyDifference = defineAction({
  id: 'generate.applyDifference',
  args: z.object({ row, difference: z.string().max(300), applied: z.boolean() }),
  hidden: true,
  when: canWrite,
  run(args, get) {
    const item = itemAt(get, args.row);
    const difference = item.differences.find(({ id }) => id === args.difference);
    if (!difference || isFixed(difference)) throw get(I18N).error('generate.row.unknownDifference');
    const { answers } = item.state;
    item.change({ answers: { ...answers, [difference.id]: args.applied } });
    const count = item.target!.recipe.sizes.length;
    if (count > 0 && count <= MAX_SIZES) return;
    item.set({ answers });
    throw get(I18N).error(count ? 'generate.tooManySizes' : 'generate.lastSize');
  },
});

/** Makes a new model of a product that has only its name in common with one in the library. */
export const separateRow = defineAction({
  id: 'generate.separateRow',
  args: z.object({ row, separate: z.boolean().default(true) }),
  hidden: true,
  when,
  run: (args, get) => itemAt(get, args.row).change({ separate: args.separate, included: undefined }),
});

export const publishRow = defineAction({
  id: 'generate.publishRow',
  args: z.object({ row }),
  hidden: true,
  when: canWrite,
  run(args, get) {
    const item = itemAt(get, args.row);
    if (!item.canBePublished) throw get(I18N).error('generate.row.noDraft');
    return get(BATCH).maker.publish(item, get(QUERIES));
  },
});

/** Those that are in doubt wait for a look. */
export const readyDrafts = (get: Resolve): Item[] =>
  get(BATCH).state.items.filter((item) => item.status === 'done' && item.canBePublished && !item.needsLook);

export const publishRows = defineAction({
  id: 'generate.publishRows',
  when: [...canWrite, (get) => readyDrafts(get).length > 0 || 'generate.row.noDrafts'],
  async run(_, get) {
    for (const item of readyDrafts(get))
      if (item.canBePublished) await get(BATCH).maker.publish(item, get(QUERIES)).catch(get(MESSAGES).showError);
  },
});

export const rowCommands = [
  include,
  mendRow,
  mendRowSize,
  chooseRowPhoto,
  checkRow,
  reviewRow,
  applyDifference,
  separateRow,
  publishRow,
  publishRows,
];
