// What shoppers get of outside plugins' slices. Nothing passes but the fields that a slice calls public.
import type { ReleaseVariant } from '../../../contracts/release';
import { isEqual, restoreSlice, versionOf, type Fields, type Slice } from '../../../core';
import { log } from '../../platform/monitoring/log';

/** A plugin's code may not have been type-checked. */
const isPublic = (slice: Slice): boolean => Boolean(slice.outside) && Array.isArray(slice.public);

/** Undefined while they are all at their defaults, so that a plugin changes only the products that it was used on. */
function publicFieldsOf(slice: Slice, value: Fields): Fields | undefined {
  const names = slice.public!;
  if (names.every((name) => isEqual(value[name], slice.defaults[name]))) return undefined;
  return Object.fromEntries(names.map((name) => [name, value[name]]));
}

/** By key. Undefined when there is none. */
function gather<T>(slices: readonly Slice[], of: (slice: Slice) => T | undefined): Record<string, T> | undefined {
  const entries = slices.filter(isPublic).flatMap((slice) => {
    const value = of(slice);
    return value ? [[slice.key, value] as const] : [];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/** For a variant that is being published. */
export function publicSlicesOf(
  slices: readonly Slice[],
  present: (slice: Slice) => Fields,
): ReleaseVariant['publicSlices'] {
  return gather(slices, (slice) => {
    const value = publicFieldsOf(slice, present(slice));
    return value && { version: versionOf(slice), value };
  });
}

/** For a variant that is being served. Its plugins may have been updated or removed since it was published. */
export function dataOf(slices: readonly Slice[], { publicSlices }: ReleaseVariant): ReleaseVariant['data'] {
  return gather(slices, (slice) => {
    const stored = publicSlices?.[slice.key];
    if (!stored) return undefined;
    try {
      // A migration may change what it is given, and the release is cached.
      return publicFieldsOf(slice, restoreSlice(slice, structuredClone(stored)));
    } catch (err) {
      log.warn({ err, slice: slice.key }, "A plugin's published data could not be brought up to date");
      return undefined;
    }
  });
}
