import { z } from 'zod';
import { getUsage } from '../../contracts/api/account';
import { createFinish, deleteFinish, lendFinishes, listFinishes } from './contract/endpoints';
import { finishSettingsSchema, type Finish } from './contract/finish';
import { slotSchema } from '../../contracts/material';
import { canEdit, COMMANDS, defineAction, type Choice, type Edit, type Fields, type Resolve } from '../../core';
import {
  API,
  Handled,
  hasScope,
  I18N,
  MESSAGES,
  OPEN_MODEL,
  QUERIES,
  randomUuid,
  sendFiles,
  SESSION,
  type ChosenFile,
} from '../../services';
import { FINISHES } from './library';
import { addVariants, setFinish } from './model';

const writer = [hasScope('modelW')];
const reference = z.string().min(1);
const material = setFinish.args.shape.material;
export const finishChoices = (get: Resolve): Choice[] =>
  get(FINISHES).items.map(({ id, name }) => ({ value: id, label: name }));

/** Copies the finishes' files to the open model, and then runs an edit with them. */
async function editWith(
  get: Resolve,
  wanted: readonly string[],
  edit: Edit,
  argsOf: (finishes: Finish[]) => Fields,
): Promise<void> {
  const { id, scene } = get(OPEN_MODEL);
  const { variant } = scene!;
  const finishes = (await get(FINISHES).find(wanted)).map((finish) => finish.id);
  const { items } = await get(API).call(lendFinishes, { params: { uuid: id! }, body: { finishes } });
  if (get(OPEN_MODEL).scene === scene) await get(COMMANDS).execute(edit, { ...argsOf(items), variant });
}

export const apply = defineAction({
  id: 'finishes.apply',
  args: z.object({ material, finish: reference }),
  when: [canEdit],
  run: (args, get) => editWith(get, [args.finish], setFinish, ([finish]) => ({ material: args.material, finish })),
});

export const makeVariants = defineAction({
  id: 'finishes.makeVariants',
  /** Without `finishes`, those that are ticked. */
  args: z.object({ material, finishes: z.array(reference).min(1).optional() }),
  when: [canEdit],
  async run(args, get) {
    const wanted = args.finishes ?? get(FINISHES).ticked.map(({ id }) => id);
    if (!wanted.length) throw get(I18N).error('finishes.noneTicked');
    await editWith(get, wanted, addVariants, (finishes) => ({ material: args.material, finishes }));
    get(MESSAGES).show('success', get(I18N).t('finishes.made', { count: wanted.length }));
  },
});

export const tick = defineAction({
  id: 'finishes.tick',
  args: z.object({ finish: reference }),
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
    await sendFiles(get(API), { companyId, uuid: id }, files);
    const names = Object.fromEntries(chosen.map(([slot], at) => [slot, files[at]!.path]));
    const finish = await get(API).call(createFinish, { body: { ...settings, id, companyId, maps: names } });
    await get(QUERIES).invalidate(listFinishes, getUsage);
    return { id: finish.id };
  },
});

export const remove = defineAction({
  id: 'finishes.delete',
  args: z.object({ finish: reference }),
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
