import leven from 'leven';

/** A question to end a message with, if one of the `known` names is near the one that was written. */
export function didYouMean(written: string, known: readonly string[]): string {
  const distanceOf = (name: string): number => leven(written.toLowerCase(), name);
  const [nearest] = known.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  const isNear = nearest && distanceOf(nearest) <= Math.min(2, nearest.length / 2);
  return isNear ? ` Did you mean "${nearest}"?` : '';
}

/** The first key of an object that is not `known`. Undefined for what is no object. */
export function unknownKey(json: unknown, known: readonly string[]): string | undefined {
  if (typeof json !== 'object' || !json || Array.isArray(json)) return undefined;
  return Object.keys(json).find((key) => !known.includes(key));
}
