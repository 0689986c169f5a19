import { MAX_VARIANTS, type SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import type { Draft, Edit, VariantList } from './command';
import { readSlice, variantOf, writeSlice, type FactsOf } from './document';
import { editMessages } from './messages';
import type { Fields, Slice } from './slice';
import { InvalidInput } from './validation';
import { variantIndices, nextIndex, withRetired } from './variant-indices';

/** Runs an edit for one variant on `document`. Model-wide slices are read from `original`. */
function applyTo(
  document: SceneDocument,
  original: SceneDocument,
  current: number,
  { factsOf, firstFree }: { factsOf: FactsOf; firstFree: number },
  run: (draft: Draft) => unknown,
): SceneDocument {
  let next = document;
  const drafts = new Map<string, { slice: Slice; variant: number; value: Fields }>();
  const flushDrafts = (): void => {
    for (const { slice, variant, value } of drafts.values()) next = writeSlice(next, slice, variant, value);
  };
  const without = (index: number): SceneDocument['variants'] =>
    next.variants.filter((each) => each !== variantOf(next, index));

  const variants: VariantList = {
    current,
    list: () => variantIndices(next),
    factsOf: (index) => factsOf(variantOf(next, index).source),
    add() {
      if (next.variants.length >= MAX_VARIANTS)
        throw new InvalidInput(editMessages.tooManyVariants({ limit: MAX_VARIANTS }));
      flushDrafts();
      const index = Math.max(firstFree, nextIndex(next));
      const { discontinued: _, ...copy } = { ...variantOf(next, current), index };
      next = {
        ...next,
        variants: [...next.variants, copy],
      };
      return index;
    },
    remove(index) {
      if (index === 0) throw new InvalidInput(editMessages.originalRequired());
      const left = without(index);
      if (left.every(({ discontinued }) => discontinued)) throw new InvalidInput(editMessages.lastOffered());
      next = withRetired({ ...next, variants: left }, next);
      for (const [key, { variant }] of drafts) if (variant === index) drafts.delete(key);
    },
    move(index, position) {
      const moved = without(index).toSpliced(position, 0, variantOf(next, index));
      if (moved.some((each, at) => each !== next.variants[at])) next = { ...next, variants: moved };
    },
  };
  const open = <T extends Fields>(slice: Slice<T>, wanted = current): T => {
    const [from, variant] = slice.scope === 'model' ? [original, 0] : [next, wanted];
    const key = `${slice.key} ${variant}`;
    if (!drafts.has(key)) drafts.set(key, { slice, variant, value: structuredClone(readSlice(from, slice, variant)) });
    return drafts.get(key)!.value as T;
  };
  run(Object.assign(open, { variants }));
  flushDrafts();
  return next;
}

/**
 * Runs an edit for some variants or for all. Returns the same document when the edit changed nothing.
 * A new variant's index is at least `firstFree`.
 */
export function applyEdit(
  document: SceneDocument,
  edit: Edit,
  args: Fields,
  facts: Facts | FactsOf,
  variants: number | number[] | 'all',
  firstFree = 0,
): SceneDocument {
  const factsOf = typeof facts === 'function' ? facts : (): Facts => facts;
  const indices = variants === 'all' ? variantIndices(document) : [variants].flat();
  // Each variant starts from the original, so a change to a model-wide slice happens once, not once a variant.
  return indices.reduce((next, index) => {
    const own = factsOf(variantOf(document, index).source);
    return applyTo(next, document, index, { factsOf, firstFree }, (draft) => edit.edit(draft, args, own));
  }, document);
}
