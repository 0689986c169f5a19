import { z } from 'zod';
import { FROM_PHOTO } from '../../contracts/conversion';
import { canEdit, COMMANDS, defineAction, hasModel, WORKSPACE, type Action, type Condition } from '../../core';
import { Handled, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { listVariants } from './listing';
import { remove, show as showVariant } from './model';

export const show: typeof showVariant = {
  ...showVariant,
  choices: {
    index: (get) =>
      listVariants(get).map(({ index, label, sku }) => ({ value: index, label: `${label} ${sku}`.trim() })),
  },
};

const several: Condition = (get) => get(WORKSPACE).scene!.document.variants.length > 1 || 'variants.onlyOne';

function step(id: string, by: number): Action {
  return defineAction({
    id,
    when: [hasModel, several],
    run(_, get) {
      const all = listVariants(get);
      return get(COMMANDS).execute(show, {
        index: all.at((all.findIndex(({ current }) => current) + by) % all.length)!.index,
      });
    },
  });
}

export const next = step('variants.next', 1);
export const previous = step('variants.previous', -1);

export const deleteVariant = defineAction({
  id: 'variants.delete',
  when: [canEdit, (get) => get(WORKSPACE).scene!.variant !== 0 || 'variants.keepOriginal'],
  async run(_, get) {
    const { index, label } = listVariants(get).find(({ current }) => current)!;
    const { t } = get(I18N);
    const question = {
      title: t('variants.delete'),
      text: t('variants.delete.about', { name: label }),
      accept: t('variants.delete.accept'),
      dangerous: true,
    };
    if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
    await get(COMMANDS).execute(remove.id, { variant: index });
  },
});

/** A sync decides which sizes of a model from a photo are sold. */
const mayWithdrawOriginal: Condition = (get) => {
  const { scene, source } = get(OPEN_MODEL);
  return (scene!.document.variants.length > 1 && source!.conversion.format !== FROM_PHOTO) || 'variants.keepOriginal';
};

/** Every model keeps its original, so this stands in for deleting it. */
export const offerOriginal = defineAction({
  id: 'variants.offerOriginal',
  args: z.object({ offered: z.boolean() }),
  when: [canEdit, mayWithdrawOriginal],
  current: (get) => ({ offered: !get(WORKSPACE).scene?.document.variants.some((each) => each.discontinued) }),
  run({ offered }, get) {
    const { scene } = get(OPEN_MODEL);
    const variants = scene!.document.variants.map((variant) => {
      const { discontinued: _, ...each } = variant;
      return each.index || offered ? each : { ...each, discontinued: true as const };
    });
    scene!.replace('variants.offerOriginal', { ...scene!.document, variants });
  },
});

export const link = defineAction({
  id: 'variants.link',
  args: z.object({ linked: z.boolean() }),
  when: [canEdit],
  current: (get) => ({ linked: get(WORKSPACE).scene?.linked ?? true }),
  run: ({ linked }, get) => get(WORKSPACE).scene!.link(linked),
});
