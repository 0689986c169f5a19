// Three-way merge of JSON values.
import { compareStructural as same } from 'mobx';
import type { Fields } from '../../core';

export type Side = 'mine' | 'theirs';
export type Versions<T> = Record<Side | 'base', T>;

type Item = { uuid: string };

export const each = <T, U>({ base, mine, theirs }: Versions<T>, pick: (version: T) => U): Versions<U> => ({
  base: pick(base),
  mine: pick(mine),
  theirs: pick(theirs),
});
const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const keysOf = (versions: Versions<object>): string[] => [
  ...new Set(Object.values(versions).flatMap(Object.keys)),
];

const isItems = (value: unknown): value is Item[] =>
  Array.isArray(value) && value.every((item) => isFields(item) && typeof item.uuid === 'string');

/** The order is that of the side which changed it. An item that clashes is one side's as a whole. */
function mergeItems(lists: Versions<Item[]>, onClash: () => Side): unknown[] {
  const { base, mine, theirs } = each(lists, (list) => list.map(({ uuid }) => uuid));
  const keptOf = (ids: string[], others: string[]): string[] => ids.filter((id) => others.includes(id));
  const order = same(keptOf(mine, base), keptOf(base, mine)) ? [...theirs, ...mine] : [...mine, ...theirs];
  return [...new Set(order)].flatMap((id) => {
    const items = each(lists, (list) => list.find(({ uuid }) => uuid === id));
    let winner: Side | undefined;
    const merged = mergeValue(items, () => (winner = onClash()));
    return (winner ? items[winner] : merged) ?? [];
  });
}

/** Objects merge key by key. A list is one value, unless its items have ids. */
export function mergeValue(versions: Versions<unknown>, onClash: () => Side): unknown {
  const { base = {}, mine, theirs } = versions;
  if (same(versions.base, mine) || same(mine, theirs)) return theirs;
  if (same(versions.base, theirs)) return mine;
  if (isItems(base) && isItems(mine) && isItems(theirs)) return mergeItems({ base, mine, theirs }, onClash);
  if (!isFields(base) || !isFields(mine) || !isFields(theirs)) return versions[onClash()];
  const objects = { base, mine, theirs };
  const entries = keysOf(objects).map((key) => [
    key,
    mergeValue(
      each(objects, (object) => object[key]),
      onClash,
    ),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
