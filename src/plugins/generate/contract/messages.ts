import { defineMessages } from '../../../contracts/define-messages';

export const sizeMessages = defineMessages('size', {
  unreadable: "“{{text}}” is not a size. Write it like 160 x 230 cm, 5' x 8' or Ø 120 cm.",
  noUnit: '“{{text}}” could be in more than one unit. Add cm, m, in or ft.',
  oneSide: '“{{text}}” gives one side only. Add the other, or say that it is round or square.',
  several: '“{{text}}” holds more than one size. Give each by itself.',
  notRound: '“{{text}}” is called round, but its sides differ. Call it oval, or give one diameter.',
  unlikely: '“{{text}}” is not between {{centimetres, number}} cm and {{metres, number}} m. Check its unit.',
  needsHeight: 'Furniture needs its width, depth and height, such as 80 x 90 x 75 cm',
  skuWithoutSize: 'Give this SKU its size, or remove the row.',
});

/** Warnings about a model that was made from a photo. */
export const noteMessages = defineMessages('generation', {
  cropped: 'The photo has other proportions, so {{percent}}% of it is cropped.',
  hungSideways: 'Width and height are swapped, so that the picture hangs as the photo shows it.',
  coarse: 'The photo has few pixels for this size, and will look soft from close by.',
  backgroundKept: 'No plain background was found, so the whole photo is used.',
  cornersFound: 'The photo has no plain background, so the product was cut out of it. Check its corners.',
  framed: 'The photo seems to show a frame. Check the frame and the picture within it.',
  paleBorder: 'A pale or plain border is hard to tell from the background. Check that the whole product is there.',
  proportions: 'Its proportions differ from the photo’s by {{percent}}%. Check it, or give it a photo of its own.',
  ragged: 'The outline that was found may not be the rug’s. Set its corners, or choose the outline Irregular.',
  slanted: 'The rug seems to be photographed at an angle. Set its corners to straighten it.',
  reshaped:
    "The provider's model had other proportions, and one side is stretched by {{percent}}%. Check it before you publish.",
});
