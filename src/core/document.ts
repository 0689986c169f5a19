import { compareStructural } from 'mobx';
import { IDENTITY, multiply, type Matrix } from '../contracts/affine';
import type { SceneDocument, StoredSlice } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { editMessages } from './messages';
import { restoreSlice, storeSlice, type Fields, type Slice, type VariantContext } from './slice';
import { InvalidInput, validate } from './validation';

export function emptyDocument(): SceneDocument {
  return { format: 1, slices: {}, variants: [{ index: 0, slices: {} }] };
}

export function variantOf({ variants }: SceneDocument, index: number): SceneDocument['variants'][number] {
  const variant = variants.find((each) => each.index === index);
  if (!variant) throw new InvalidInput(editMessages.noVariant({ index }));
  return variant;
}

/** Gives the facts of a source. `undefined` stands for the model's first upload. */
export type FactsOf = (source: string | undefined) => Facts;

export function storedSlice(document: SceneDocument, slice: Slice, variant: number): StoredSlice | undefined {
  return (slice.scope === 'model' ? document : variantOf(document, variant)).slices[slice.key];
}

export function readSlice<T extends Fields>(document: SceneDocument, slice: Slice<T>, variant: number): T {
  return restoreSlice(slice, storedSlice(document, slice, variant));
}

/** A document with one slice replaced. It shares the rest, and is the same object when nothing changed. */
export function writeSlice(document: SceneDocument, slice: Slice, variant: number, value: Fields): SceneDocument {
  const valid = validate(slice.schema, value, slice.key);
  if (compareStructural(valid, readSlice(document, slice, variant))) return document;
  const withSlice = <T extends Pick<SceneDocument, 'slices'>>(owner: T): T => {
    const slices = { ...owner.slices, [slice.key]: storeSlice(slice, valid) };
    // A slice that equals its defaults is not stored.
    if (compareStructural(valid, slice.defaults)) delete slices[slice.key];
    return { ...owner, slices };
  };
  if (slice.scope === 'model') return withSlice(document);
  return { ...document, variants: document.variants.map((each) => (each.index === variant ? withSlice(each) : each)) };
}

/** Changes some fields of a slice. It does nothing if the slice is not among `slices`, as when its plugin is off. */
export function updateSlice<T extends Fields>(
  document: SceneDocument,
  slices: readonly Slice[],
  slice: Slice<T>,
  variant: number,
  fields: NoInfer<Partial<T>>,
): SceneDocument {
  if (!slices.some(({ key }) => key === slice.key)) return document;
  return writeSlice(document, slice, variant, { ...readSlice(document, slice, variant), ...fields });
}

export const contextOf = (document: SceneDocument, variant: number, factsOf: FactsOf): VariantContext => ({
  facts: factsOf(variantOf(document, variant).source),
  original: factsOf(variantOf(document, 0).source),
  read: (slice) => readSlice(document, slice, variant),
});

export function presentSlice<T extends Fields>(slice: Slice<T>, context: VariantContext): T {
  const value = context.read(slice);
  return slice.present?.(value, context) ?? value;
}

/** The document as this release stores it. */
export const upgradeDocument = (document: SceneDocument, slices: readonly Slice[]): SceneDocument =>
  slices.reduce((next, slice) => slice.adopt?.(next) ?? next, document);

export const placementBy = (slices: readonly Slice[], read: (slice: Slice) => Fields): Matrix =>
  slices.flatMap((slice) => (slice.place ? [slice.place(read(slice))] : [])).reduce(multiply, IDENTITY);

/** The transform from a variant's source coordinates, in which slices store points, to world coordinates. */
export const placementOf = (document: SceneDocument, slices: readonly Slice[], variant: number): Matrix =>
  placementBy(slices, (slice) => readSlice(document, slice, variant));

/** The fields of all slices in one object: the specification's model config. It is for callers outside Plinth. */
export function readSettings(document: SceneDocument, slices: readonly Slice[], variant: number): Fields {
  const outsideFirst = slices
    .filter(({ internal }) => !internal)
    .toSorted((a, b) => Number(b.outside ?? 0) - Number(a.outside ?? 0));
  return Object.assign({}, ...outsideFirst.map((slice) => readSlice(document, slice, variant))) as Fields;
}

/** Writes each field to the slice that owns it. Fields that no slice owns are ignored. */
export function writeSettings(
  document: SceneDocument,
  slices: readonly Slice[],
  variant: number,
  settings: Fields,
): SceneDocument {
  const owns = (slice: Slice, name: string): boolean =>
    !slice.internal &&
    name in slice.schema.shape &&
    !(slice.outside && slices.some((other) => other !== slice && name in other.schema.shape));
  return slices.reduce((next, slice) => {
    const owned = Object.entries(settings).filter(([name, value]) => owns(slice, name) && value !== undefined);
    if (!owned.length) return next;
    return writeSlice(next, slice, variant, { ...readSlice(next, slice, variant), ...Object.fromEntries(owned) });
  }, document);
}

/** Validates and normalises every known slice, or throws. Slices of plugins that are off are left unchanged. */
export function checkDocument(document: SceneDocument, slices: readonly Slice[]): SceneDocument {
  let checked = upgradeDocument(document, slices);
  for (const { index } of document.variants) {
    for (const slice of slices)
      if (storedSlice(checked, slice, index))
        checked = writeSlice(checked, slice, index, readSlice(checked, slice, index));
  }
  return checked;
}

/** Keys of the edited, baked slices that none of `slices` can read. Publishing would lose those edits. */
export const orphanedBakes = (document: SceneDocument, slices: readonly Slice[]): string[] =>
  orphanedSlices(document, slices, ({ baked }) => Boolean(baked));

/** The keys of the stored slices that no plugin reads. */
export function orphanedSlices(
  document: SceneDocument,
  slices: readonly Slice[],
  counts: (stored: StoredSlice) => boolean = () => true,
): string[] {
  const stored = [document, ...document.variants].flatMap((owner) => Object.entries(owner.slices));
  const orphans = stored.filter(([key, each]) => counts(each) && !slices.some((slice) => slice.key === key));
  return [...new Set(orphans.map(([key]) => key))];
}
