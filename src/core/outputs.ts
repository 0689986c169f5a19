// Gathers what the slices give to the poster, the AR files and the listing, so that no caller names a plugin's field.
import type { SceneDocument } from '../contracts/document';
import type { ArOptions, Listing, OwnFiles, PosterSettings } from '../contracts/outputs';
import { contextOf, readSlice, updateSlice, type FactsOf } from './document';
import type { Fields, Outputs, Slice } from './slice';

type Giver = Slice & Outputs<Record<string, never>>;
type Read = (slice: Slice) => Fields;

function gather<T extends object>(
  slices: readonly Slice[],
  read: Read,
  output: (slice: Giver) => ((value: never) => T) | undefined,
): T {
  const givers = slices.filter(({ outside }) => !outside);
  return Object.assign({}, ...givers.map((slice) => output(slice)?.(read(slice) as never))) as T;
}

export const posterBy = (slices: readonly Slice[], read: Read): PosterSettings =>
  gather(slices, read, ({ poster }) => poster);

export const arBy = (slices: readonly Slice[], read: Read): ArOptions => ({
  wall: false,
  animation: null,
  ...gather(slices, read, ({ ar }) => ar),
});

export const ownFilesBy = (slices: readonly Slice[], read: Read): OwnFiles =>
  gather(slices, read, ({ ownFiles }) => ownFiles);

/** The slices that put a variant in doubt. */
export const doubtsIn = (document: SceneDocument, slices: readonly Slice[], variant: number): Slice[] =>
  (slices as readonly Giver[]).filter(
    (slice) => !slice.outside && slice.doubtful?.(readSlice(document, slice, variant) as never),
  );

/** Each entry of the listing that a slice holds, with the name of the field that holds it. */
function entriesIn({ listing, outside }: Giver): [entry: keyof Listing, field: string][] {
  return listing && !outside ? (Object.entries(listing) as [keyof Listing, string][]) : [];
}

/** The name that an entry has among the settings. Undefined if none of `slices` holds it. */
export const fieldHolding = (slices: readonly Slice[], wanted: keyof Listing): string | undefined =>
  slices.flatMap(entriesIn).find(([entry]) => entry === wanted)?.[1];

/** It lacks the entries that none of `slices` holds. */
export function listingBy(slices: readonly Slice[], read: Read): Partial<Listing> {
  const listing: Fields = {};
  for (const slice of slices) {
    const entries = entriesIn(slice);
    if (!entries.length) continue;
    const value = read(slice);
    for (const [entry, field] of entries) listing[entry] = value[field];
  }
  return listing;
}

export const readListing = (document: SceneDocument, slices: readonly Slice[], variant: number): Partial<Listing> =>
  listingBy(slices, (slice) => readSlice(document, slice, variant));

/** Writes each entry to the slice that holds it. An entry that none of `slices` holds is ignored. */
export function writeListing(
  document: SceneDocument,
  slices: readonly Slice[],
  variant: number,
  listing: Partial<Listing>,
): SceneDocument {
  return slices.reduce((next, slice) => {
    const given = entriesIn(slice).filter(([entry]) => listing[entry] !== undefined);
    if (!given.length) return next;
    const fields = Object.fromEntries(given.map(([entry, field]) => [field, listing[entry]]));
    return updateSlice(next, slices, slice, variant, fields);
  }, document);
}

/** `after`, with the listings that its slices bring in line with the edit. */
export function relisted(
  before: SceneDocument,
  after: SceneDocument,
  slices: readonly Slice[],
  factsOf: FactsOf,
): SceneDocument {
  const earlier = new Map(before.variants.map((variant) => [variant.index, variant]));
  const edited = after.variants.filter((variant) => (earlier.get(variant.index) ?? variant) !== variant);
  let next = after;
  for (const { relist, outside } of slices as readonly Giver[]) {
    if (!relist || outside) continue;
    for (const { index } of edited) {
      const listing = relist(contextOf(before, index, factsOf), contextOf(after, index, factsOf));
      if (listing) next = writeListing(next, slices, index, listing);
    }
  }
  return next;
}
