// One USD file as plain data, whether it was text or binary. It holds only what shapes the picture.

/** Scalars, vectors, matrices and arrays of them are all flat. A quaternion is x, y, z, w. */
export type Numbers = ArrayLike<number> & Iterable<number>;
/** Tokens, strings and asset paths are lists too. `null` blocks the opinions of weaker layers. */
export type Value = Numbers | readonly string[] | null;

export interface Samples {
  times: Numbers;
  valueAt(index: number): Value;
}

/** How a layer edits a list that weaker layers began. */
export type ListEdit<T> = Partial<Record<'explicit' | 'add' | 'prepend' | 'append' | 'delete' | 'reorder', T[]>>;

/** A layer's time code `t` is `t * scale + offset` in the layer that refers to it. */
export interface Timing {
  offset: number;
  scale: number;
}
export const SAME_TIMING: Timing = { offset: 0, scale: 1 };

/** An empty `asset` is the same file, and an empty `path` its default prim. */
export interface Target extends Timing {
  asset: string;
  path: string;
}

/** Values are decoded when first asked for, and are the same objects from then on. */
export interface PropertySpec {
  type?: string;
  value?: () => Value;
  samples?: () => Samples;
  hasSpline?: boolean;
  /** A relationship's targets, or an attribute's connections. */
  targets?: ListEdit<string>;
  interpolation?: string;
  elementSize?: number;
  bindMaterialAs?: string;
}

export type ArcKind = 'inherits' | 'references' | 'payload' | 'specializes';

export interface PrimSpec {
  specifier: 'def' | 'over' | 'class';
  type?: string;
  active?: boolean;
  hasClips?: boolean;
  /** The instances that a point instancer switches off. */
  inactiveIds?: ListEdit<number>;
  arcs?: Partial<Record<ArcKind, ListEdit<Target>>>;
  selections?: Map<string, string>;
  variantSets?: Map<string, Map<string, PrimSpec>>;
  children?: Map<string, PrimSpec>;
  properties?: Map<string, PropertySpec>;
}

export const NUMERIC_SETTINGS = [
  'metersPerUnit',
  'startTimeCode',
  'endTimeCode',
  'timeCodesPerSecond',
  'framesPerSecond',
] as const;

export interface Layer extends Partial<Record<(typeof NUMERIC_SETTINGS)[number], number>> {
  path: string;
  root: PrimSpec;
  subLayers: Target[];
  /** Every file that it refers to as a layer. */
  assets: Set<string>;
  defaultPrim?: string;
  upAxis?: string;
}

/** The numbers in one vector or quaternion of a type, or in one row of a matrix. */
export const tupleLength = (type = ''): number =>
  type.startsWith('quat') ? 4 : Number(/(?<=\D)[234]/.exec(type)?.[0] ?? 1);

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

export const asNumbers = (value: Value | undefined): Numbers | undefined =>
  value && typeof value[0] !== 'string' ? (value as Numbers) : undefined;

export const asTexts = (value: Value | undefined): readonly string[] | undefined =>
  value && typeof value[0] === 'string' ? (value as string[]) : undefined;

export function variantsOf(prim: PrimSpec, set: string): Map<string, PrimSpec> {
  return (prim.variantSets ??= new Map()).getOrInsertComputed(set, () => new Map());
}
