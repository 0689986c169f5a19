import type { z } from 'zod';
import type { Matrix } from '../contracts/affine';
import type { StoredSlice } from '../contracts/document';
import type { Facts, Vector } from '../contracts/facts';
import { editMessages } from './messages';
import { InvalidInput } from './validation';

export type Fields = Record<string, unknown>;

/** A variant's source gives way to another: a new upload, or the same one read with another unit or up axis. */
export interface SourceChange {
  from: Facts;
  to: Facts;
  reconverted: boolean;
  /** Where a point of the old source is on the new one, and how many times longer a length is. */
  movePoint(point: Vector): Vector;
  scale: number;
  /** A slice as it was before the change, or as far as it has been carried over. */
  before<T extends Fields>(slice: Slice<T>): T;
  after<T extends Fields>(slice: Slice<T>): T;
  /** Tells the user of an edit that found no place: a translation key, and the `name` in its text. */
  lose(what: string, name?: string): void;
}

/** One plugin's share of the scene document. */
export interface Slice<T extends Fields = Fields> {
  kind: 'slice';
  key: string;
  scope: 'model' | 'variant';
  /** A baked slice is written into the published files. Any other is copied into the release and presented live. */
  baked?: boolean;
  /** An outside plugin's. It stays out of the release, and gives way where another slice has a field of its name. */
  outside?: boolean;
  schema: z.ZodObject & z.ZodType<T>;
  defaults: T;
  /** The model's uploaded files that a presented slice's value names. Publish puts them in the release. */
  files?(value: T): string[];
  /** How the value moves the whole product. */
  place?(value: T): Matrix;
  /** The value for another source. Without this, it stays as it is. */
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
