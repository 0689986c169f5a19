import leven from 'leven';

/** The known name that `written` may be a misspelling of. */
export function nearestName(written: string, known: readonly string[]): string | undefined {
  const distanceOf = (name: string): number => leven(written.toLowerCase(), name);
  const [nearest] = known.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  return nearest && distanceOf(nearest) <= Math.min(2, nearest.length / 2) ? nearest : undefined;
}

/** A hint to append to an error for the operator. Empty if no known name is near. */
export function didYouMean(written: string, known: readonly string[]): string {
  const nearest = nearestName(written, known);
  return nearest ? ` Did you mean "${nearest}"?` : '';
}

/** The first key of an object that is not `known`. Undefined if `json` is not an object. */
export function unknownKey(json: unknown, known: readonly string[]): string | undefined {
  if (typeof json !== 'object' || !json || Array.isArray(json)) return undefined;
  return Object.keys(json).find((key) => !known.includes(key));
}
