// What a mapping may say of a table of products and photos.
export const PHOTO_COLUMNS = [
  'name',
  'sku',
  'size',
  'kind',
  'photo',
  'colour',
  'width',
  'length',
  'height',
  'unit',
  'productUrl',
  'shape',
  'style',
  'frame',
  'mat',
] as const;
export type PhotoColumn = (typeof PHOTO_COLUMNS)[number];

/** What a value in the column of kinds stands for. `skip` leaves its rows out. */
export const PRODUCT_TYPES = [
  'rug',
  'runner',
  'round-rug',
  'oval-rug',
  'wall-art',
  'canvas',
  'poster',
  'framed',
  'furniture',
  'skip',
] as const;
export type ProductType = (typeof PRODUCT_TYPES)[number];
