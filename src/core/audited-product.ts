import type { SceneDocument } from '../contracts/document';
import type { Audited, AuditedVariant } from '../pipeline/audit/rule';
import { readSlice } from './document';
import { readListing } from './outputs';
import type { Slice } from './slice';
import { offeredOf } from './variant-indices';

/** What an audit rule learns from the document about one variant and its siblings. */
export function auditedVariantOf(
  document: SceneDocument,
  slices: readonly Slice[],
  current: number,
): Pick<Audited, 'sku' | 'read' | 'variant' | 'variants'> {
  const describe = (index: number): AuditedVariant => {
    const { variantName = '', sku = '' } = readListing(document, slices, index);
    return { index, name: variantName, sku, read: (slice) => readSlice(document, slice, index) };
  };
  const variant = describe(current);
  return { sku: variant.sku, read: variant.read, variant, variants: offeredOf(document).map(describe) };
}
