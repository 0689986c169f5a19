import { compareStructural } from 'mobx';
import type { Change } from '../../contracts/api/batches';
import type { SceneDocument } from '../../contracts/document';
import { readSettings, readSlice, storedSlice } from '../../core';
import type { PluginModels } from '../plugins';

const MAX_CHANGES = 60;

const isPlain = (value: unknown): boolean => [value].flat().every((item) => item === null || typeof item !== 'object');

/** A change that is the same in every variant is listed once. */
function mergeAcrossVariants(changes: Change[], variants: number): Change[] {
  const alike = new Map<string, Change[]>();
  for (const change of changes) {
    const key = JSON.stringify({ ...change, variant: undefined });
    alike.set(key, [...(alike.get(key) ?? []), change]);
  }
  return [...alike.values()].flatMap((same) => (same.length < variants ? same : { ...same[0]!, variant: undefined }));
}

/** What differs between two documents, for a person to read. */
export function changesBetween(before: SceneDocument, after: SceneDocument, slices: PluginModels['slices']): Change[] {
  const old = before.variants.map(({ index }) => index);
  const now = after.variants.map(({ index }) => index);
  const listed = (field: string, document: SceneDocument, indices: number[]): Change[] =>
    indices.map((variant) => ({
      plugin: 'batch',
      field,
      to: readSettings(document, slices, variant).variantName || variant + 1,
    }));
  const kept = now.filter((index) => old.includes(index));
  const settings = slices.flatMap((slice) =>
    (slice.scope === 'model' ? [0] : kept).flatMap((index) => {
      if (storedSlice(before, slice, index) === storedSlice(after, slice, index)) return [];
      const from = readSlice(before, slice, index);
      return Object.entries(readSlice(after, slice, index))
        .filter(([field, to]) => !compareStructural(to, from[field]))
        .map(([field, to]) => ({
          plugin: slice.plugin,
          field,
          variant: slice.scope === 'variant' ? index : undefined,
          ...(isPlain(to) && isPlain(from[field]) && { from: from[field], to }),
        }));
    }),
  );
  const added = now.filter((index) => !old.includes(index));
  const removed = old.filter((index) => !now.includes(index));
  const moved = String(kept) !== String(old.filter((index) => now.includes(index)));
  return [
    ...mergeAcrossVariants(settings, kept.length).slice(0, MAX_CHANGES),
    ...listed('variantAdded', after, added),
    ...listed('variantRemoved', before, removed),
    ...(moved ? [{ plugin: 'batch', field: 'variantOrder' }] : []),
  ];
}
