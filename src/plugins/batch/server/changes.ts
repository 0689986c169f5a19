import { compareStructural } from 'mobx';
import type { SceneDocument } from '../../../contracts/document';
import { differencesIn, variantIndices, type FactsOf } from '../../../core';
import { labelsOf } from '../../../server/domain/models/search-text';
import type { PluginModels } from '../../../server/platform/plugins/plugins';
import type { Change } from '../contract';

/** A model's result lists this many changes, and counts the rest. */
const MAX_CHANGES = 200;

/** A change that is the same in every variant is listed once. */
function mergeAcrossVariants(changes: Change[], variants: number): Change[] {
  const alike = new Map<string, Change[]>();
  for (const change of changes) {
    const key = JSON.stringify({ ...change, variant: undefined, variantName: undefined });
    if (!alike.get(key)?.push(change)) alike.set(key, [change]);
  }
  return [...alike].flatMap(([key, same]) => (same.length < variants ? same : (JSON.parse(key) as Change)));
}

/** What differs between two documents, for a person to read. */
export function changesBetween(
  before: SceneDocument,
  after: SceneDocument,
  slices: PluginModels['slices'],
  factsOf: FactsOf,
): Change[] {
  const old = variantIndices(before);
  const now = variantIndices(after);
  const names = new Map([...labelsOf(after), ...labelsOf(before)].map(({ index, name }) => [index, name]));
  const listed = (field: string, indices: number[]): Change[] =>
    indices.map((variant) => ({ plugin: 'batch', field, variant, variantName: names.get(variant) }));
  const kept = now.filter((index) => old.includes(index));
  const all = slices.flatMap((slice) =>
    (slice.scope === 'model' ? [0] : kept).flatMap((index) =>
      differencesIn(slice, index, [before, after], factsOf).map((difference) => ({
        plugin: slice.plugin,
        ...difference,
        ...(slice.scope === 'variant' && { variant: index, variantName: names.get(index) }),
      })),
    ),
  );
  const settings = mergeAcrossVariants(all, kept.length);
  const moved = String(kept) !== String(old.filter((index) => now.includes(index)));
  const changes = [
    ...settings.slice(0, MAX_CHANGES),
    ...(settings.length > MAX_CHANGES ? [{ plugin: 'batch', field: 'more', to: settings.length - MAX_CHANGES }] : []),
    ...listed(
      'variantAdded',
      now.filter((index) => !old.includes(index)),
    ),
    ...listed(
      'variantRemoved',
      old.filter((index) => !now.includes(index)),
    ),
    ...(moved ? [{ plugin: 'batch', field: 'variantOrder' }] : []),
  ];
  // A value that no setting shows has still changed, and must be saved.
  return changes.length || compareStructural(before, after) ? changes : [{ plugin: 'batch', field: 'other' }];
}
