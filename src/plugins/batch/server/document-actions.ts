// Server-side versions of the workbench's actions that only make edits. They take the same arguments.
import { z } from 'zod';
import { CATEGORIES } from '../../../contracts/model';
import { fold } from '../../../contracts/text';
import {
  COMMANDS,
  defineAction,
  InvalidInput,
  PLUGINS,
  readSettings,
  token,
  WORKSPACE,
  type Action,
  type Fields,
  type Resolve,
} from '../../../core';
import type { Finish } from '../../finishes/contract/finish';
import { batchMessages } from './messages';

export const FINISHES = token<readonly Finish[]>('batch.finishes');

const material = z.union([z.int().min(0), z.string().min(1)]).optional();
const reference = z.string().min(1);

function settingsOf(get: Resolve, variant: number): Fields {
  return readSettings(get(WORKSPACE).scene!.document, get(PLUGINS).all('slices'), variant);
}

function findFinish(get: Resolve, wanted: string): Finish {
  const finish = get(FINISHES).find(({ id, name }) => id === wanted || fold(name) === fold(wanted));
  if (!finish) throw new InvalidInput(batchMessages.unknownFinish({ name: wanted }));
  return finish;
}

function categoryAction(id: string, change: (now: string[], category: string) => string[]): Action {
  return defineAction({
    id,
    args: z.object({ categories: z.enum(CATEGORIES) }),
    run: ({ categories }, get) =>
      get(COMMANDS).execute('details.set', {
        categories: change((settingsOf(get, 0).categories ?? []) as string[], categories),
      }),
  });
}

export const DOCUMENT_ACTIONS: readonly Action[] = [
  // A batch saves once, at the end.
  defineAction({ id: 'model.save', args: z.object({ quiet: z.boolean().optional() }), run: () => undefined }),
  defineAction({
    id: 'variants.show',
    args: z.object({ index: z.int().min(0) }),
    run: ({ index }, get) => get(WORKSPACE).scene!.showVariant(index),
  }),
  defineAction({
    id: 'finishes.apply',
    args: z.object({ material, finish: reference, variant: z.literal('all').optional() }),
    run: (args, get) => get(COMMANDS).execute('finishes.wear', { ...args, finish: findFinish(get, args.finish) }),
  }),
  defineAction({
    id: 'finishes.makeVariants',
    args: z.object({ material, finishes: z.array(reference).min(1) }),
    async run(args, get) {
      const { variants } = get(WORKSPACE).scene!.document;
      const names = variants.map(({ index }) => fold(String(settingsOf(get, index).variantName)));
      // Skip finishes that are variants already, so that the batch can be run again after models are added.
      const finishes = [...new Set(args.finishes.map((each) => findFinish(get, each)))].filter(
        ({ name }) => !names.includes(fold(name)),
      );
      await get(COMMANDS).execute('finishes.addVariants', { ...args, finishes });
    },
  }),
  categoryAction('library.categorise', (now, category) => [...new Set([...now, category])]),
  categoryAction('library.uncategorise', (now, category) => now.filter((each) => each !== category)),
];
