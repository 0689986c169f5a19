// What was done to a source's parts and materials after import. It is kept in their extras, and listed in the facts.
import type { Property } from '@gltf-transform/core';
import type { PartFacts } from '../../contracts/facts';

type Lineage = Pick<PartFacts, 'splitFrom' | 'flipped'>;

const KEY = 'plinthLineage';

export function lineageOf(property: Property): Lineage {
  // An upload's own extras may hold anything.
  const { splitFrom, flipped } = (property.getExtras()[KEY] ?? {}) as Lineage;
  return { ...(Number.isSafeInteger(splitFrom) && { splitFrom }), ...(flipped === true && { flipped }) };
}

export function noteLineage<T extends Property>(property: T, lineage: Lineage): T {
  return property.setExtras({ ...property.getExtras(), [KEY]: { ...lineageOf(property), ...lineage } });
}
