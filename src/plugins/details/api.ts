import { vectorOf, type Matrix } from '../../contracts/affine';
import type { Facts, Vector } from '../../contracts/facts';
import { placementIn, WORKSPACE, type Choice, type Resolve, type VariantContext } from '../../core';
import { I18N } from '../../services';
import { boundsOf, parts } from './model';

/** The product's current bounding box, including any preview. */
export function productBounds(get: Resolve): Facts['bounds'] | undefined {
  const { scene } = get(WORKSPACE);
  return scene && boundsOf(scene.facts, scene.read(parts), placementIn(scene));
}

export function productSize(get: Resolve): Vector {
  const bounds = productBounds(get);
  return vectorOf((axis) => (bounds ? bounds.max[axis] - bounds.min[axis] : 0));
}

export const partLabel = (get: Resolve, { key, name }: { key: number; name: string }): string =>
  name || get(I18N).t('details.unnamedPart', { number: key + 1 });

export function partChoices(get: Resolve): Choice[] {
  const { groups, parts: all } = get(WORKSPACE).scene!.facts;
  const groupsOnly = groups.filter(({ key }) => !all.some((part) => part.key === key));
  return [...groupsOnly, ...all].map((part) => ({ value: part.key, label: partLabel(get, part) }));
}

/** The size of any variant. */
export function sizeIn({ facts, read }: VariantContext, placement: Matrix): Vector {
  const { min, max } = boundsOf(facts, read(parts), placement);
  return vectorOf((axis) => max[axis] - min[axis]);
}
