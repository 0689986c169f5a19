import { defineMessages } from '../../../../contracts/define-messages';

export const photoTableMessages = defineMessages('photoTable', {
  tooBig: 'The table is larger than {{megabytes}} MB. Split it.',
  tooManyRows: 'The table has more than {{limit}} rows. Split it.',
  noSizeColumn: 'The header has no column for size. Say which column holds it.',
  noSkuColumn: 'No column is read as the SKU. Without one, your product pages cannot find these products.',
  leftOut: 'Left out, since they seem to be no rugs, wall art or furniture: {{values, list}}.',
  severalForSize:
    'Several photos fit the size in row {{row}}, so it shows the product’s photo. Keep one, or name it in a column.',
  noneForSize: 'The photo that row {{row}} names is missing, so that size gets no photo of its own.',
  noRows: 'The table has no rows below its header.',
  noPhoto: 'There is no photo for “{{text}}”.',
  severalPhotos: 'Several photos fit “{{text}}”. Say which one it is.',
  noKind: 'Say whether it is a rug, wall art or furniture.',
  noSize: 'It has no size.',
  unknownChoice: '“{{text}}” is not one of the choices for its column.',
  rowsDiffer: '“{{text}}” differs from the product’s earlier row.',
  invalidUrl: '“{{text}}” is not an address that starts with https://.',
  skuForSeveralSizes: 'A SKU names one size. Give each size a row of its own.',
  skuInRow: 'Row {{first}} has the SKU “{{text}}” too.',
  tooLong: '“{{text}}…” is too long.',
  tooManySizes: 'A product has {{limit}} sizes at most.',
});
