// What the editor's commands ask to have made.
import { z } from 'zod';
import { canEdit, type Fields, type Resolve } from '../../../core';
import { I18N, MESSAGES } from '../../../services';
import { withOptions, type Options } from '../contract/generation';
import { REMAKER, type Plan, type PlannedSize } from './remaker';
import { areAlike, currentSize, isFromPhoto, offeredSizes, type PhotoSize } from './sizes';

export const when = [canEdit, isFromPhoto];
export const index = z.int().min(0).optional();

export const asItIs = ({ index: at, size, madeFrom: { own } }: PhotoSize): PlannedSize => ({
  index: at,
  size,
  photo: own?.photo.id,
  corners: own?.corners,
});

export function sizeAt(get: Resolve, wanted: number | undefined): PhotoSize {
  const size = wanted === undefined ? currentSize(get) : offeredSizes(get).find((each) => each.index === wanted);
  if (!size) throw get(I18N).error('generate.notFromPhoto');
  return size;
}

/** Makes these sizes with the product's photo and look. */
export const planFor = ({ madeFrom: { kind, photo, options } }: PhotoSize, sizes: PlannedSize[]): Plan => ({
  kind,
  photo,
  options,
  sizes,
});

/** For the sizes that are made like the one on screen. Any other is a colleague's, and changes only by `unify`. */
export function planForAll(get: Resolve, change: Partial<Options>): Plan {
  const shown = sizeAt(get, undefined);
  const alike = offeredSizes(get).filter((other) => areAlike(shown, other));
  const plan = planFor(shown, alike.map(asItIs));
  return { ...plan, options: withOptions(plan.options, change) };
}

export async function change(get: Resolve, command: string, args: Fields, plan: () => Plan): Promise<void> {
  const i18n = get(I18N);
  const losses = await get(REMAKER).change(command, args, plan);
  for (const lost of new Set(losses.map((loss) => i18n.t(loss.what, { name: loss.name }))))
    get(MESSAGES).show('warning', i18n.t('generate.lost', { lost }));
}
