import { IDENTITY } from '../../contracts/affine';
import type { SceneDocument } from '../../contracts/document';
import type { Facts } from '../../contracts/facts';
import { carryOver, type Loss, type Slice } from '../../core';

interface Named<Name> {
  name: Name;
  facts: Facts;
}

/** Gives every variant that shows one source the prepared copy of it. `alike` says that the copy looks the same. */
export function switchSource(
  document: SceneDocument,
  slices: readonly Slice[],
  from: Named<string | undefined>,
  to: Named<string>,
  alike: boolean,
): { document: SceneDocument; losses: Loss[] } {
  const change = { source: to.name, from: from.facts, to: to.facts, reconversion: IDENTITY, alike };
  const losses: Loss[] = [];
  let next = document;
  for (const { index: variant } of document.variants.filter(({ source }) => source === from.name)) {
    const carried = carryOver(next, slices, { ...change, variant });
    losses.push(...carried.losses);
    next = carried.document;
  }
  return { document: next, losses };
}
