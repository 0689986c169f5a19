// The open model's sizes that were made from a photo.
import { FROM_PHOTO, warningsOf } from '../../../contracts/conversion';
import type { Message } from '../../../contracts/message';
import { contextOf, isEqual, type Condition, type Resolve } from '../../../core';
import { OPEN_MODEL } from '../../../services';
import { variant } from '../../variants/model';
import type { Size } from '../contract/dimensions';
import { isFreeToChange, optionsOf } from '../contract/generation';
import type { MadeFrom } from '../contract/made-from';
import { fromPhoto, madeFromOf, sizeIn } from '../model';

export interface PhotoSize {
  index: number;
  madeFrom: MadeFrom;
  size: Size;
  name: string;
  sku: string;
  offered: boolean;
  /** Nobody has said yet that it is right in spite of its warnings. */
  inDoubt: boolean;
  warnings: Message[];
}

/** Only a rug's or wall art's: furniture is a provider's work. */
export function photoSizes(get: Resolve): PhotoSize[] {
  const { state } = get(OPEN_MODEL);
  if (state.is !== 'open') return [];
  const { document, factsOf } = state.scene;
  return document.variants.flatMap(({ index, source, discontinued }) => {
    const conversion = state.sources.get(source)?.conversion;
    if (conversion?.format !== FROM_PHOTO) return [];
    const context = contextOf(document, index, factsOf);
    const madeFrom = madeFromOf(context);
    if (!madeFrom || !isFreeToChange(madeFrom.kind)) return [];
    const { variantName: name, sku } = context.read(variant);
    return {
      index,
      madeFrom,
      size: sizeIn(context, madeFrom),
      name,
      sku,
      offered: !discontinued,
      inDoubt: context.read(fromPhoto).inDoubt,
      warnings: warningsOf(conversion),
    };
  });
}

export const offeredSizes = (get: Resolve): PhotoSize[] => photoSizes(get).filter(({ offered }) => offered);

/** The size on screen, or else the first. */
export function currentSize(get: Resolve): PhotoSize | undefined {
  const sizes = offeredSizes(get);
  return sizes.find(({ index }) => index === get(OPEN_MODEL).scene!.variant) ?? sizes[0];
}

export const isFromPhoto: Condition = (get) => offeredSizes(get).length > 0 || 'generate.notFromPhoto';

/** A merge may bring a size that a colleague made from the earlier photo, or in another look. */
export function areAlike({ madeFrom: a }: PhotoSize, { madeFrom: b }: PhotoSize): boolean {
  const samePhoto = !a.photo || !b.photo || a.photo.id === b.photo.id;
  return samePhoto && a.kind === b.kind && isEqual(optionsOf(a.options), optionsOf(b.options));
}
