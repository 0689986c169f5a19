// Three-way merge of a scene document.
import { compareStructural as same } from 'mobx';
import type { SceneDocument, StoredSlice } from '../../contracts/document';
import {
  nextIndex,
  restoreSlice,
  shiftIndices,
  storeSlice,
  variantOf,
  withoutStale,
  withRetired,
  type Fields,
  type Slice,
} from '../../core';

export type Side = 'mine' | 'theirs';
export type Versions<T> = Record<Side | 'base', T>;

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

const each = <T, U>({ base, mine, theirs }: Versions<T>, pick: (version: T) => U): Versions<U> => ({
  base: pick(base),
  mine: pick(mine),
  theirs: pick(theirs),
});
const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const keysOf = (versions: Versions<object>): string[] => [...new Set(Object.values(versions).flatMap(Object.keys))];

/** Objects merge key by key. A list is one value, since its items have no identity. */
function mergeValue(versions: Versions<unknown>, onClash: () => Side): unknown {
  const { base = {}, mine, theirs } = versions;
  if (same(versions.base, mine) || same(mine, theirs)) return theirs;
  if (same(versions.base, theirs)) return mine;
  if (!isFields(base) || !isFields(mine) || !isFields(theirs)) return versions[onClash()];
  const objects = { base, mine, theirs };
  const entries = keysOf(objects).map((key) => [
    key,
    mergeValue(
      each(objects, (object) => object[key]),
      onClash,
    ),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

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

/** `winners` resolves each clash by its change's id. Mine wins by default. */
export function mergeDocuments(
  given: Versions<SceneDocument>,
  known: readonly Slice[],
  winners: Record<string, Side> = {},
): { document: SceneDocument; changes: Change[] } {
  const documents = withOwnIndices(given);
  const changes: Change[] = [];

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
    if (!base || !mine || !theirs || mine.source !== theirs.source)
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
  const merged = withRetired({ ...rest, slices, variants }, documents.theirs);
  // A poster that one side pinned does not show what the other changed.
  return { document: withoutStale(documents.mine, withoutStale(documents.theirs, merged, known), known), changes };
}
