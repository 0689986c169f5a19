import { readSlice, WORKSPACE, type Resolve } from '../../core';
import { I18N } from '../../services';
import { variantLabel } from '../../workbench/kit';
import { variant } from './model';

export interface ListedVariant {
  index: number;
  label: string;
  sku: string;
  source: string | undefined;
  current: boolean;
}

export function listVariants(get: Resolve): ListedVariant[] {
  const { scene } = get(WORKSPACE);
  return (scene?.document.variants ?? []).map(({ index, source }) => {
    const { variantName, sku } = readSlice(scene!.document, variant, index);
    return {
      index,
      label: variantLabel(get(I18N), { index, name: variantName }),
      sku,
      source,
      current: index === scene!.variant,
    };
  });
}
