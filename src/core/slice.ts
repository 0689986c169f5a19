import type { z } from 'zod';
import type { Matrix } from '../contracts/affine';
import type { StoredSlice } from '../contracts/document';
import type { Facts, Vector } from '../contracts/facts';
import { editMessages } from './messages';
import { InvalidInput } from './validation';

export type Fields = Record<string, unknown>;

/** A variant's source is being replaced: by a new upload, or by the same one converted with another unit or up axis. */
export interface SourceChange {
  from: Facts;
  to: Facts;
  reconverted: boolean;
  /** Maps a point of the old source to the new one. */
  movePoint(point: Vector): Vector;
  /** The factor by which lengths change. */
  scale: number;
  /** A slice's value before the change. */
  before<T extends Fields>(slice: Slice<T>): T;
  /** A slice's value as far as it has been carried over. */
  after<T extends Fields>(slice: Slice<T>): T;
  /** Reports an edit that could not be kept. `what` is a translation key, and `name` fills `{{name}}` in its text. */
  lose(what: string, name?: string): void;
}

/** One plugin's part of the scene document. */
export interface Slice<T extends Fields = Fields> {
  kind: 'slice';
  key: string;
  scope: 'model' | 'variant';
  /** A baked slice is written into the published files. Any other is copied into the release and presented live. */
  baked?: boolean;
  /**
   * Set for an outside plugin's slice. It is left out of the release, and another slice's field of the same name wins.
   */
  outside?: boolean;
  schema: z.ZodObject & z.ZodType<T>;
  defaults: T;
  /** The uploaded files that a presented slice's value refers to. Publish puts them in the release. */
  files?(value: T): string[];
  /** The transform that the value applies to the whole product. */
  place?(value: T): Matrix;
  /** Adapts the value to a new source. By default the value is kept unchanged. */
  carryOver?(value: T, change: SourceChange): T;
  /** `migrations[n]` turns a value of version n + 1 into one of version n + 2. Only ever append. */
  migrations?: readonly ((stored: Fields) => Fields)[];
}

export function defineSlice<S extends z.ZodObject>(
  slice: Omit<Slice<z.output<S>>, 'kind' | 'outside' | 'schema'> & { schema: S },
): Slice<z.output<S>> {
  return { kind: 'slice', ...slice } as unknown as Slice<z.output<S>>;
}

const versionOf = (slice: Slice): number => (slice.migrations?.length ?? 0) + 1;

export function restoreSlice<T extends Fields>(slice: Slice<T>, stored: StoredSlice | undefined): T {
  if (!stored) return slice.defaults;
  if (stored.version > versionOf(slice)) throw new InvalidInput(editMessages.newerVersion({ slice: slice.key }));
  const pending = slice.migrations?.slice(stored.version - 1) ?? [];
  return { ...slice.defaults, ...pending.reduce<Fields>((value, migrate) => migrate(value), stored.value) };
}

export function storeSlice(slice: Slice, value: Fields): StoredSlice {
  return { version: versionOf(slice), ...(slice.baked && { baked: true }), value };
}
