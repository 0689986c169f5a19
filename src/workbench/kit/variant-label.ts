import type { SceneDocument } from '../../contracts/document';
import type { Translator } from '../../services';

export function variantLabel(i18n: Translator, { index, name }: { index: number; name?: string }): string {
  return name || i18n.t(index ? 'variant.numbered' : 'variant.original', { number: i18n.number(index) });
}

export function variantLabelIn(i18n: Translator, { variants }: SceneDocument, index: number): string {
  const name = variants.find((variant) => variant.index === index)?.slices.variant?.value.variantName;
  return variantLabel(i18n, { index, name: typeof name === 'string' ? name : undefined });
}
