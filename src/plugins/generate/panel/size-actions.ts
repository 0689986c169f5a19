// The editor's commands for the sizes of a product that was made from a photo.
import { z } from 'zod';
import { MessageError } from '../../../contracts/message';
import { line } from '../../../contracts/text';
import { defineAction, isEqual, offeredOf, withRetired, writeListing, type Resolve } from '../../../core';
import { I18N, OPEN_MODEL } from '../../../services';
import { formatSize, nextLarger, parseSize, variantNameOf, type Size } from '../contract/dimensions';
import { MAX_SIZES } from '../contract/generation';
import { offeredSizes, photoSizes } from './sizes';
import { asItIs, change, index, planFor, sizeAt, when } from './plans';

const sizeText = z.string().min(1).max(200);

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
      const before = nextLarger(wanted.size, offeredSizes(get))?.index;
      return planFor(sizeAt(get, undefined), [{ index: withdrawn?.index, ...wanted, sku: args.sku ?? '', before }]);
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
