import type { SceneDocument } from '../../../contracts/document';
import { fold } from '../../../contracts/text';

export interface Label {
  index: number;
  name: string;
  sku: string;
}

/** Each variant's name and SKU, whatever plugins are on. */
export const labelsOf = ({ variants }: SceneDocument): Label[] =>
  variants.map(({ index, slices }) => {
    const { variantName = '', sku = '' } = slices.variant?.value ?? {};
    return { index, name: String(variantName), sku: String(sku) };
  });

/** What the library searches: the name, and each variant's name and SKU. A line each, so that no match spans two. */
export function searchTextOf(name: string, document: SceneDocument): string {
  return [name, ...labelsOf(document).flatMap((label) => [label.name, label.sku])].filter(Boolean).map(fold).join('\n');
}
