import type { Release, ReleaseVariant } from '../contracts/release';

/**
 * How large a variant is shown, as a share of its own framing, so that a product's sizes share the largest one's scale.
 * Below three eighths it shrinks more slowly, so that a very small size stays usable.
 */
export function scaleOf({ variants }: Release, { size }: ReleaseVariant): number {
  const share = Math.hypot(...size) / Math.max(...variants.map((each) => Math.hypot(...each.size))) || 1;
  return Math.max(share, 0.3 + 0.2 * share);
}
