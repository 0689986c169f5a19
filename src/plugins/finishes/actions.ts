import { z } from 'zod';
import { getUsage } from '../../contracts/api/account';
import { slotSchema } from '../../contracts/material';
import { canEdit, defineAction, type Choice, type Resolve } from '../../core';
import {
  API,
  Handled,
  hasScope,
  I18N,
  MESSAGES,
  QUERIES,
  randomUuid,
  sendFiles,
  SESSION,
  type ChosenFile,
} from '../../services';
import { createFinish, deleteFinish, listFinishes } from './contract/endpoints';
import { finishSettingsSchema } from './contract/finish';
import { FINISHES } from './library';
import { finishArgument, makeVariants as makeVariantsOf } from './model';

const writer = [hasScope('modelW')];
export const finishChoices = (get: Resolve): Choice[] =>
  get(FINISHES).items.map(({ id, name }) => ({ value: id, label: name }));

/** Without `finishes`, it takes those that are ticked. */
export const makeVariants = defineAction({
  ...makeVariantsOf,
  args: makeVariantsOf.args.partial({ finishes: true }),
  async run(args, get) {
    const finishes = args.finishes ?? get(FINISHES).ticked.map(({ id }) => id);
    if (!finishes.length) throw get(I18N).error('finishes.noneTicked');
    await makeVariantsOf.run({ ...args, finishes }, get);
    get(MESSAGES).show('success', get(I18N).t('finishes.made', { count: finishes.length }));
  },
});

export const tick = defineAction({
  id: 'finishes.tick',
  args: z.object({ finish: finishArgument }),
  when: [canEdit],
  run: ({ finish }, get) => get(FINISHES).tick(finish),
});

export const tickAll = defineAction({
  id: 'finishes.tickAll',
  when: [canEdit],
  run: (_, get) => get(FINISHES).tickAll(),
});
export const reload = defineAction({
  id: 'finishes.reload',
  hidden: true,
  when: writer,
  run: async (_, get) => void (await get(FINISHES).query.fetch()),
});
export const openDialog = defineAction({
  id: 'finishes.add',
  when: writer,
  run: (_, get) => get(FINISHES).showDialog(true),
});
export const closeDialog = defineAction({
  id: 'finishes.close',
  hidden: true,
  run: (_, get) => get(FINISHES).showDialog(false),
});

export const create = defineAction({
  id: 'finishes.create',
  args: finishSettingsSchema.extend({
    maps: z
      .partialRecord(
        slotSchema,
        z.custom<ChosenFile>((value) => (value as ChosenFile | undefined)?.file instanceof Blob),
      )
      .optional(),
  }),
  hidden: true,
  when: writer,
  async run({ maps = {}, ...settings }, get) {
    const { companyId } = get(SESSION);
    const id = randomUuid();
    const chosen = Object.entries(maps);
    // Prefix each path with its slot, since two maps may have the same file name.
    const files = chosen.map(([slot, { path, file }]) => ({ path: `${slot}/${path}`, file }));
    await sendFiles(get(API), id, files);
    const names = Object.fromEntries(chosen.map(([slot], at) => [slot, files[at]!.path]));
    const finish = await get(API).call(createFinish, { body: { ...settings, id, companyId, maps: names } });
    await get(QUERIES).invalidate(listFinishes, getUsage);
    return { id: finish.id };
  },
});

export const remove = defineAction({
  id: 'finishes.delete',
  args: z.object({ finish: finishArgument }),
  when: writer,
  async run(args, get) {
    const [finish] = await get(FINISHES).find([args.finish]);
    const { t } = get(I18N);
    const question = {
      title: t('finishes.delete'),
      text: t('finishes.delete.about', { name: finish!.name }),
      accept: t('finishes.delete.accept'),
      dangerous: true,
    };
    if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
    await get(API).call(deleteFinish, { params: { uuid: finish!.id } });
    await get(QUERIES).invalidate(listFinishes, getUsage);
  },
});
