import { readSlice, WORKSPACE, type Resolve } from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { variantLabel } from '../editor/api';
import { variant } from './model';

export interface ListedVariant {
  index: number;
  label: string;
  sku: string;
  source: string | undefined;
  published: boolean;
  current: boolean;
}

export function listVariants(get: Resolve): ListedVariant[] {
  const { scene } = get(WORKSPACE);
  const live = get(OPEN_MODEL).record?.variantInfo.filter(({ status }) => status === 'PUBLISHED') ?? [];
  return (scene?.document.variants ?? []).map(({ index, source }) => {
    const { variantName, sku } = readSlice(scene!.document, variant, index);
    return {
      index,
      label: variantLabel(get(I18N), { index, name: variantName }),
      sku,
      source,
      published: live.some((each) => each.index === index),
      current: index === scene!.variant,
    };
  });
}
