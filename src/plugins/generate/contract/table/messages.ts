import { defineMessages } from '../../../../contracts/define-messages';

export const photoTableMessages = defineMessages('photoTable', {
  tooBig: 'The table is larger than {{megabytes}} MB. Split it.',
  tooManyRows: 'The table has more than {{limit}} rows. Split it.',
  noSizeColumn: 'The header has no column for size.',
  noRows: 'The table has no rows below its header.',
  noPhoto: 'There is no photo called “{{text}}”.',
  severalPhotos: 'Several photos are called “{{text}}”. Add the folder or the ending.',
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
