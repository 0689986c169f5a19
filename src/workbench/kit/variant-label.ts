import type { SceneDocument } from '../../contracts/document';
import { readListing, variantIndices, WORKSPACE, type Resolve } from '../../core';
import { I18N, type Translator } from '../../services';

export function variantLabel(i18n: Translator, { index, name }: { index: number; name?: string }): string {
  return name || i18n.t(index ? 'variant.numbered' : 'variant.original', { number: i18n.number(index) });
}

/** For any version of the open model's document. */
export function variantLabelIn(get: Resolve, document: SceneDocument, index: number): string {
  const slices = variantIndices(document).includes(index) ? get(WORKSPACE).scene?.slices : undefined;
  return variantLabel(get(I18N), { index, name: slices && readListing(document, slices, index).variantName });
}
