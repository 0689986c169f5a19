// The headers of a table of products and photos.
import {
  looksLikeSku,
  NAME_HEADERS,
  SIZE_HEADERS,
  SKU_HEADERS,
  splitHeader,
  URL_HEADERS,
} from '../../../../contracts/headers';
import { knownHeaders, mostly, type Vocabulary } from '../../../../contracts/match-columns';
import type { TableRow } from '../../../../contracts/read-table';
import { findSize } from '../dimensions';
import { isPhoto } from '../generation';
import type { PhotoColumn } from './meanings';
import { guessType } from './product-types';

export type Row = TableRow<PhotoColumn>;

const list = (names: string): string[] => names.split(/,\s+/);
const isPhotoName = (cell: string): boolean => isPhoto(cell.replace(/\?.*/s, ''));
const isType = (cell: string): boolean => (guessType(cell) ?? 'skip') !== 'skip';
const isWordy = (cell: string): boolean => cell.length <= 80 && /\p{L}{2} .*\p{L}/u.test(cell);
const areDistinct = (cells: string[]): boolean => new Set(cells).size >= cells.length * 0.9;

const OF_OPTIONS: (string | undefined)[] = ['colour', 'shape', 'style', 'frame', 'mat'];
const OF_ROLES = { name: 'name', sku: 'sku', category: 'kind', image: 'photo', size: 'size' } as const;

export const VOCABULARY: Vocabulary<PhotoColumn> = {
  names: {
    name: ['title', 'product', 'product name', 'product title', 'ad', 'ürün', 'ürün adı', 'الاسم'],
    photo: ['image', 'picture', 'file', 'file name', 'image file', 'image src', 'fotoğraf', 'görsel', 'الصورة'],
    kind: ['type', 'product type', 'tür', 'النوع'],
    size: ['sizes', 'dimensions', 'ölçü', 'ebat', 'المقاس'],
    sku: ['variant sku', 'stok kodu'],
    colour: [],
    width: ['en', 'العرض'],
    length: ['depth', 'boy', 'الطول'],
    height: ['yükseklik', 'الارتفاع'],
    unit: ['units', 'birim', 'الوحدة'],
    productUrl: ['url', 'link'],
    shape: [],
    style: [],
    frame: [],
    mat: [],
  },
  guesses: {
    photo: {
      headers: list(
        `photos, images, image url, image name, image link, main image, product image, photo file, photo name, image 1,
        photo 1, img, resim, foto, görseller, ürün görseli, صورة, صورة المنتج, الصور, bild`,
      ),
      confirm: (cells) => cells.some(isPhotoName),
      recognise: mostly(isPhotoName),
    },
    width: { headers: list('w, genişlik, عرض, breite'), unless: ['size'] },
    length: { headers: list('l, uzunluk, derinlik, طول, العمق, länge'), unless: ['size'] },
    height: { headers: list('h, ارتفاع, höhe'), unless: ['size'] },
    size: {
      headers: SIZE_HEADERS,
      recognise: (cells) =>
        cells.every((cell) => cell.length < 40) && mostly((cell) => Boolean(findSize(cell, 'cm')))(cells),
    },
    sku: { headers: SKU_HEADERS, recognise: (cells) => areDistinct(cells) && mostly(looksLikeSku)(cells) },
    colour: {
      headers: list('color, colours, colors, colourway, colorway, shade, renk, rengi, اللون, لون, farbe, couleur'),
    },
    kind: {
      headers: list(
        `category, categories, product category, item type, item category, subcategory, product group, group, department,
        collection, range, kategori, kategoriler, ürün türü, ürün tipi, ürün grubu, tip, cins, الفئة, فئة, التصنيف, القسم,
        نوع المنتج, نوع, kategorie, catégorie, categoría`,
      ),
      confirm: (cells) => cells.some(isType),
      // Names have such words too, and are longer.
      recognise: mostly((cell) => isType(cell) && cell.split('>').at(-1)!.trim().split(' ').length <= 2),
    },
    name: {
      headers: [...NAME_HEADERS, 'model', 'description', 'açıklama', 'الوصف'],
      confirm: mostly((cell) => cell.length <= 80),
      // A photo's name is a better one than a note.
      recognise: (cells, has) => !has('photo') && mostly(isWordy)(cells),
    },
    productUrl: { headers: URL_HEADERS, confirm: mostly((cell) => cell.startsWith('https://')) },
    shape: { headers: list('şekil, الشكل') },
    frame: { headers: list('frame colour, frame color, frame finish, çerçeve, çerçeve rengi, الإطار, لون الإطار') },
  },
  fromStore(role, title) {
    if (role === 'parcel') return splitHeader(title).name.trim() as PhotoColumn;
    if (role !== 'option') return OF_ROLES[role];
    const column = HEADERS.columnOf(title);
    if (column === 'kind' || /^(?:format|finish|material)$/i.test(title)) return 'style';
    return OF_OPTIONS.includes(column) ? (column as PhotoColumn) : undefined;
  },
};

const HEADERS = knownHeaders(VOCABULARY);
