// What the library's actions do to one model's document, when a batch runs them.
import { z } from 'zod';
import { CATEGORIES } from '../../contracts/model';
import { canEdit, COMMANDS, defineHeadlessAction, WORKSPACE } from '../../core';
import { details, set } from '../details/model';

type Category = (typeof CATEGORIES)[number];

export const withCategory = (now: readonly Category[], added: Category): Category[] => [...new Set([...now, added])];

function changeCategories(id: string, change: typeof withCategory) {
  return defineHeadlessAction({
    id,
    args: z.object({ categories: z.enum(CATEGORIES) }),
    when: [canEdit],
    run: async ({ categories }, get) =>
      void (await get(COMMANDS).execute(set, {
        categories: change(get(WORKSPACE).scene!.read(details).categories, categories),
      })),
  });
}

export const categorise = changeCategories('library.categorise', withCategory);
export const uncategorise = changeCategories('library.uncategorise', (now, gone) =>
  now.filter((each) => each !== gone),
);
