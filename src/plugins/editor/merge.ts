// Three-way merge of a scene document.
import { compareStructural as same } from 'mobx';
import { IDENTITY } from '../../contracts/affine';
import type { SceneDocument, StoredSlice } from '../../contracts/document';
import { areKin } from '../../contracts/facts';
import {
  carryOver,
  nextIndex,
  restoreSlice,
  shiftIndices,
  storeSlice,
  variantOf,
  withoutStale,
  withRetired,
  type FactsOf,
  type Slice,
} from '../../core';
import { each, keysOf, mergeValue, type Side, type Versions } from './merge-value';

/** One slice that was changed, or without a `slice` a variant that was added, removed or given another model. */
export interface Change {
  id: string;
  variant?: number;
  slice?: string;
  /** `both`: the two sides changed different fields. `clash`: they changed the same field, and one must win. */
  by: Side | 'both' | 'clash';
}

type Variant = SceneDocument['variants'][number];
type Slices = SceneDocument['slices'];

const ORDER = 'order';

function mergeSlice(
  stored: Versions<StoredSlice | undefined>,
  slice: Slice | undefined,
  onClash: () => Side,
): StoredSlice | undefined {
  if (!slice) return stored[onClash()];
  const { data } = slice.schema.safeParse(
    mergeValue(
      each(stored, (one) => restoreSlice(slice, one)),
      onClash,
    ),
  );
  if (!data) return stored[onClash()];
  return same(data, slice.defaults) ? undefined : storeSlice(slice, data);
}

/** My new variants move past every index that the other side has used, unless it has these very variants. */
export function withOwnIndices(documents: Versions<SceneDocument>): Versions<SceneDocument> {
  const { base, mine, theirs } = documents;
  const from = nextIndex(base);
  const added = mine.variants.filter(
    ({ index }) => index >= from && !theirs.variants.some((other) => same(other, variantOf(mine, index))),
  );
  const lowest = Math.min(...added.map(({ index }) => index));
  return lowest < nextIndex(theirs)
    ? { ...documents, mine: shiftIndices(mine, lowest, nextIndex(theirs) - lowest) }
    : documents;
}

/** Where one side gave a variant another source, the other side's edits are carried over to it, unless some would be lost. */
function onSameSources(
  given: Versions<SceneDocument>,
  slices: readonly Slice[],
  factsOf: FactsOf,
): { documents: Versions<SceneDocument>; changes: Change[] } {
  const documents = { ...given };
  const changes: Change[] = [];
  for (const old of given.base.variants) {
    const { index: variant } = old;
    const sides = each(given, ({ variants }) => variants.find(({ index }) => index === variant));
    const [by, other] =
      sides.mine?.source === old.source ? (['theirs', 'mine'] as const) : (['mine', 'theirs'] as const);
    const replaced = sides[by];
    const edited = sides[other];
    if (!replaced || !edited || replaced.source === old.source || edited.source !== old.source || same(edited, old))
      continue;
    const { source } = replaced;
    const from = factsOf(old.source);
    const to = factsOf(source);
    const replacement = { variant, source, from, to, reconversion: areKin(from, to) ? IDENTITY : undefined };
    const base = carryOver(documents.base, slices, replacement);
    const carried = carryOver(documents[other], slices, replacement);
    if (carried.losses.some((loss) => !base.losses.some((known) => same(known, loss)))) continue;
    Object.assign(documents, { base: base.document, [other]: carried.document });
    changes.push({ id: String(variant), variant, by });
  }
  return { documents, changes };
}

/** `winners` resolves each clash by its change's id. Mine wins by default. */
export function mergeDocuments(
  given: Versions<SceneDocument>,
  known: readonly Slice[],
  winners: Record<string, Side> = {},
  factsOf?: FactsOf,
): { document: SceneDocument; changes: Change[] } {
  const numbered = withOwnIndices(given);
  const { documents, changes } = factsOf
    ? onSameSources(numbered, known, factsOf)
    : { documents: numbered, changes: [] as Change[] };

  /** Takes the side that changed. If both did, `join` tries to combine them. */
  function resolve<T>(place: Omit<Change, 'by'>, versions: Versions<T>, join?: (onClash: () => Side) => T): T {
    const { base, mine, theirs } = versions;
    if (same(mine, theirs)) return theirs;
    const change: Change = { ...place, by: same(base, mine) ? 'theirs' : same(base, theirs) ? 'mine' : 'both' };
    changes.push(change);
    if (change.by !== 'both') return versions[change.by as Side];
    const onClash = (): Side => {
      change.by = 'clash';
      return winners[place.id] ?? 'mine';
    };
    return join ? join(onClash) : versions[onClash()];
  }

  function mergeSlices(owners: Versions<Slices>, variant?: number): Slices {
    const entries = keysOf(owners).flatMap((key) => {
      const stored = each(owners, (slices) => slices[key]);
      const slice = known.find((one) => one.key === key);
      const place = { id: `${variant ?? 'model'}/${key}`, variant, slice: key };
      const merged = resolve(place, stored, (onClash) => mergeSlice(stored, slice, onClash));
      return merged ? [[key, merged] as const] : [];
    });
    return Object.fromEntries(entries);
  }

  function mergeVariant(index: number): Variant | undefined {
    const versions = each(documents, ({ variants }) => variants.find((variant) => variant.index === index));
    const { base, mine, theirs } = versions;
    // Edits refer to a source's materials and parts, so edits of different sources cannot be merged.
    if (!base || !mine || !theirs || mine.source !== theirs.source || mine.discontinued !== theirs.discontinued)
      return resolve({ id: String(index), variant: index }, versions);
    return {
      ...theirs,
      slices: mergeSlices(
        each({ base, mine, theirs }, ({ slices }) => slices),
        index,
      ),
    };
  }

  const indices = each(documents, ({ variants }) => variants.map(({ index }) => index));
  const common = each(indices, (list) =>
    list.filter((index) => Object.values(indices).every((other) => other.includes(index))),
  );
  const slices = mergeSlices(each(documents, (document) => document.slices));
  const leader =
    same(resolve({ id: ORDER }, common), common.theirs) && !same(indices.base, indices.theirs) ? 'theirs' : 'mine';
  const order = [...indices[leader]];
  for (const index of new Set([...indices.theirs, ...indices.mine])) {
    // A variant that the leader deleted may survive the merge, so give it its old position.
    if (!order.includes(index))
      order.splice(indices.base.includes(index) ? indices.base.indexOf(index) : Infinity, 0, index);
  }
  const variants = order.flatMap((index) => mergeVariant(index) ?? []);
  const { retired: _, ...rest } = documents.theirs;
  // The original is offered again if nothing else is.
  if (variants.every(({ discontinued }) => discontinued)) variants[0] = { ...variants[0]!, discontinued: undefined };
  const merged = withRetired({ ...rest, slices, variants }, documents.theirs);
  // A poster that one side pinned does not show what the other changed.
  return { document: withoutStale(documents.mine, withoutStale(documents.theirs, merged, known), known), changes };
}
