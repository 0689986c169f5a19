import { compose, invert, multiply, type Matrix } from '../contracts/affine';
import type { Conversion } from '../contracts/conversion';
import type { SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { carryOver, type Loss } from './carry-over';
import { placementOf } from './document';
import type { Slice } from './slice';
import { variantIndices } from './variant-indices';

export type Converted = { facts: Facts; conversion: Conversion };

/** From the file's own space to the source's. */
const fileToSource = ({ metresPerUnit: scale, up }: Conversion): Matrix =>
  compose([0, 0, 0], [up === 'z' ? -90 : 0, 0, 0], [scale, scale, scale]);

/**
 * Gives the variants that show the source `from` the same upload in a new conversion, such as with another unit.
 * A size that was set since that was `asked` for is kept.
 */
export function reconvertSource(
  document: SceneDocument,
  slices: readonly Slice[],
  from: Converted & { name: string | undefined },
  to: Converted & { name: string },
  asked = document,
): { document: SceneDocument; losses: Loss[] } {
  const reconversion = multiply(fileToSource(to.conversion), invert(fileToSource(from.conversion)));
  const change = { source: to.name, from: from.facts, to: to.facts, reconversion };
  const losses: Loss[] = [];
  let next = document;
  for (const { index } of document.variants.filter(({ source }) => source === from.name)) {
    const placementIn = (each: SceneDocument): string => String(placementOf(each, slices, index));
    const placedSince = variantIndices(asked).includes(index) && placementIn(asked) !== placementIn(document);
    const carried = carryOver(next, slices, {
      ...change,
      variant: index,
      ...(placedSince && { reconversion: undefined }),
    });
    losses.push(...carried.losses);
    next = carried.document;
  }
  return { document: next, losses };
}
