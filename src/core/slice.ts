import { compareStructural } from 'mobx';
import type { z } from 'zod';
import type { Matrix } from '../contracts/affine';
import type { SceneDocument, StoredSlice } from '../contracts/document';
import type { Facts, Vector } from '../contracts/facts';
import type { ArOptions, Listing, OwnFiles, PosterSettings } from '../contracts/outputs';
import type { SettingName } from '../contracts/setting';
import { editMessages } from './messages';
import { InvalidInput } from './validation';

export type Fields = Record<string, unknown>;

type Read = <T extends Fields>(slice: Slice<T>) => T;

/** What a value contributes to a variant: to the product itself, or only to a picture of it. */
export interface Aspects {
  product?: unknown;
  picture?: unknown;
}

/** What an edit did to one variant. */
export interface VariantChange {
  /** A change to the product is also a change to its picture. */
  changed(aspect: keyof Aspects): boolean;
  before: Read;
  after: Read;
  /** Tells the user what was dropped. `what` is a translation key. */
  lose(what: string): void;
}

export interface VariantContext {
  /** Of the variant's own source, and of the original's. */
  facts: Facts;
  original: Facts;
  read: Read;
}

/** One setting as a person reads it. Its label is the translation of `{plugin}.field.{field}`. */
export type Setting = Omit<SettingName, 'plugin'> & { value: unknown };

/** A variant's source is being replaced: by a new upload, or by the same one converted with another unit or up axis. */
export interface SourceChange {
  from: Facts;
  to: Facts;
  reconverted: boolean;
  /** Converting again changed nothing, as when a guessed unit is confirmed. */
  alike: boolean;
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
   * Set for an outside plugin's slice. Only its `public` fields are released, and another slice's field of the same name wins.
   */
  outside?: boolean;
  /** The fields of an outside plugin's slice that Publish gives to the viewer and the shop's page. By default none. */
  public?: readonly string[];
  /** It is neither a setting nor released: it records how the variant's source was made. */
  internal?: boolean;
  schema: z.ZodObject & z.ZodType<T>;
  defaults: T;
  /** The uploaded files that a presented slice's value shows. Publish puts them in the release. */
  files?(value: T): string[];
  /** The transform that the value applies to the whole product. */
  place?(value: T): Matrix;
  /** Adapts the value to a new source. By default the value is kept unchanged. */
  carryOver?(value: T, change: SourceChange): T;
  /** By default a baked slice affects the product, and any other slice nothing. */
  affects?(value: T): Aspects;
  /** For a value that was made from the variant's look. It returns what is still true after an edit. A copy gets none of it. */
  derived?(value: T, change: VariantChange): T;
  /** The value as one variant shows it, where that differs from what is stored. */
  present?(value: T, context: VariantContext): T;
  /** The value as a list of settings, for a dry run or a conflict. By default each field is one. */
  describe?(value: T, context: VariantContext): Setting[];
  /** Takes over values that an earlier release stored in another slice. */
  adopt?(document: SceneDocument): SceneDocument;
  /** `migrations[n]` turns a value of version n + 1 into one of version n + 2. Only ever append. */
  migrations?: readonly ((stored: Fields) => Fields)[];
}

/** The names of the fields of `T` that hold a `V`. */
type FieldOf<T, V> = { [K in keyof T]: T[K] extends V ? K : never }[keyof T];

/** What a slice that ships with Plinth gives to the things that are made from a document. */
export interface Outputs<T> {
  poster?: (value: T) => PosterSettings;
  ar?: (value: T) => ArOptions;
  ownFiles?: (value: T) => OwnFiles;
  /** Whether Plinth doubts that the variant is right. It then goes live only when someone publishes that model itself. */
  doubtful?: (value: T) => boolean;
  /** The entries of a variant's listing that an edit to that variant made untrue, with their new values. */
  relist?: (before: VariantContext, after: VariantContext) => Partial<Listing> | undefined;
  /** The field that holds each entry. The library, imports and syncs read and write it there. */
  listing?: { [Entry in keyof Listing]?: FieldOf<T, Listing[Entry]> };
}

export type SliceDefinition<S extends z.ZodObject> = Omit<Slice<z.output<S>>, 'kind' | 'outside' | 'schema'> & {
  schema: S;
};

export function defineSlice<S extends z.ZodObject>(
  slice: SliceDefinition<S> & Outputs<z.output<S>>,
): Slice<z.output<S>> {
  return { kind: 'slice', ...slice } as unknown as Slice<z.output<S>>;
}

export const versionOf = (slice: Slice): number => (slice.migrations?.length ?? 0) + 1;

export function restoreSlice<T extends Fields>(slice: Slice<T>, stored: StoredSlice | undefined): T {
  if (!stored) return slice.defaults;
  if (stored.version > versionOf(slice)) throw new InvalidInput(editMessages.newerVersion({ slice: slice.key }));
  const pending = slice.migrations?.slice(stored.version - 1) ?? [];
  return { ...slice.defaults, ...pending.reduce<Fields>((value, migrate) => migrate(value), stored.value) };
}

export function storeSlice(slice: Slice, value: Fields): StoredSlice {
  return { version: versionOf(slice), ...(slice.baked && { baked: true }), value };
}

/** Compares by content. */
export const isEqual: (a: unknown, b: unknown) => boolean = compareStructural;
