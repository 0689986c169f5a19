import { isAbsurd } from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { statedSizeOf } from '../../contracts/outputs';
import { readListing, type Resolve } from '../../core';
import { OPEN_MODEL } from '../../services';
import { productSize } from '../details/api';

/** The product's size after all edits, if it is unlikely. With a stated size, the audit compares the two instead. */
export function unlikelySize(get: Resolve): Vector | undefined {
  const { scene } = get(OPEN_MODEL);
  if (!scene || statedSizeOf(readListing(scene.document, scene.slices, scene.variant)).some(Boolean)) return undefined;
  const size = productSize(get);
  return isAbsurd(size) ? size : undefined;
}
