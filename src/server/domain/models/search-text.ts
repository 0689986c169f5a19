import type { SceneDocument } from '../../../contracts/document';
import { fold } from '../../../contracts/text';
import { fieldHolding, readListing } from '../../../core';
import { SHIPPED_SLICES } from '../../platform/plugins/shipped-models';

export interface Label {
  index: number;
  name: string;
  sku: string;
}

const LABELLING = SHIPPED_SLICES.filter(
  (slice) => fieldHolding([slice], 'variantName') ?? fieldHolding([slice], 'sku'),
);

/** Each variant's name and SKU, whatever plugins are on. */
export const labelsOf = (document: SceneDocument): Label[] =>
  document.variants.map(({ index }) => {
    const { variantName = '', sku = '' } = readListing(document, LABELLING, index);
    return { index, name: variantName, sku };
  });

/** What the library searches: the name, and each variant's name and SKU. A line each, so that no match spans two. */
export function searchTextOf(name: string, document: SceneDocument): string {
  return [name, ...labelsOf(document).flatMap((label) => [label.name, label.sku])].filter(Boolean).map(fold).join('\n');
}
