import type { Vector } from '../../contracts/facts';
import { formatLength, type Units } from '../../stage';

/** What a shopper chooses a variant by: its picture, its name, or both. */
export interface Face {
  picture: boolean;
  words: boolean;
}

/** As a share of the longest side: two models of one size differ by less. */
const SAME_SIZE = 0.02;

const isSameSize = (a: Vector, b: Vector): boolean =>
  a.every((side, axis) => Math.abs(side - b[axis]!) <= Math.max(...a, ...b) * SAME_SIZE);

/**
 * Sizes look alike in a swatch, so where variants differ in size, each shows its name unless staff gave it a swatch of
 * its own. It keeps its picture beside the name if that tells it from another. `swatch` is empty where staff gave none.
 */
export function facesOf(variants: { size: Vector; swatch: string }[]): Face[] {
  const hasSizes = variants.some(({ size }) => !isSameSize(size, variants[0]!.size));
  return variants.map(({ size, swatch }, at) => {
    const others = variants.filter((_, other) => other !== at);
    return {
      picture: !hasSizes || swatch !== '' || others.some((other) => isSameSize(other.size, size)),
      words: hasSizes && (swatch === '' || others.some((other) => other.swatch === swatch)),
    };
  });
}

/** Width, depth and height, without the thickness of a rug or a picture. */
export function sizeInWords([width, height, depth]: Vector, units: Units, locale: string): string {
  const longest = Math.max(width, height, depth);
  return [width, depth, height]
    .filter((side) => side > longest / 10)
    .map((side) => formatLength(side, units, locale, longest))
    .join(' × ');
}
