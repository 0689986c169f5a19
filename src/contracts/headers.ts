// What shops call the columns that every table has, and what their cells look like.
import type { Unit } from './conversion';
import { UNIT_PATTERNS, unitNamed } from './length';

const list = (names: string): string[] => names.split(/,\s+/);

/** The likeliest first. */
export const SKU_HEADERS = list(
  `sku code, sku no, sku number, sku id, product sku, item sku, seller sku, item code, product code, stock code,
  article no, article number, article nr, article code, art no, art nr, item no, item number, item id, product no,
  product number, stock no, stock number, part no, part number, catalogue no, catalog no, variant code, ref, ref no,
  reference, product ref, product reference, item ref, code, style code, model code, model no, ürün kodu, stok no,
  ürün no, malzeme kodu, kod, kodu, رمز المنتج, كود المنتج, رمز الصنف, كود الصنف, رقم الصنف, رقم المنتج, رمز المخزون,
  الرمز, الكود, رمز, كود, artikelnummer, artikel nr, référence, referencia, código, codice`,
);

export const NAME_HEADERS = list(
  `item name, item title, article name, design name, rug name, artwork title, item, design, ürün ismi, ürün başlığı,
  stok adı, isim, adı, başlık, اسم المنتج, اسم الصنف, المنتج, الصنف, اسم, العنوان, produktname, artikelname,
  bezeichnung, nom, nombre, nome`,
);

export const URL_HEADERS = list(
  'product link, product page, page url, permalink, ürün adresi, ürün linki, ürün bağlantısı, رابط المنتج, الرابط',
);

export const SIZE_HEADERS = list(
  `size, sizes, dimensions, dimension, product size, item size, rug size, print size, canvas size, measurements, measures,
  ölçü, ölçüler, ölçüsü, ebat, ebatlar, ebadı, boyut, boyutlar, المقاس, المقاسات, مقاس, الحجم, الأبعاد, القياس, größe,
  grösse, maße, taille, tamaño, medidas, misura`,
);

/** Letters with digits or dashes, in one word: ALBA-CRM-120 or K204. */
export const looksLikeSku = (cell: string): boolean =>
  /^(?=.{3,40}$)(?=.*[A-Z])(?=.*[\d_-])[A-Z\d]+(?:[-_./][A-Za-z\d]+)*$/.test(cell) &&
  !/^(?:A\d|[\d.]+(?:X[\d.]+)*(?:CM|MM|M|IN|FT|KG|G)?)$|\.[a-z]{3,4}$/i.test(cell);

const ANY_UNIT = Object.values(UNIT_PATTERNS).join('|');
const LAST_UNIT = new RegExp(String.raw`(?:[\s_/,]+in)?[\s_/,([-]+(${ANY_UNIT})\.?[)\]\s]*$`, 'u');
const MAX_HEADER = 100;

/** Takes a header such as `Size (cm)`, `width_mm` or `Size (W x L)` apart. */
export function splitHeader(header: string): { name: string; unit?: Unit } {
  const text = header.slice(0, MAX_HEADER).normalize('NFKC').toLowerCase().replaceAll('\u0307', '');
  const unit = unitNamed(LAST_UNIT.exec(text)?.[1]);
  return { name: text.replace(LAST_UNIT, '').replace(/[([].*/s, ''), unit };
}
