// The catalogue's columns: the headers that export writes, and the aliases that import accepts.
import { stringify } from 'csv-stringify/sync';
import type { Cell, PluginColumn } from '../../../../contracts/column-cells';
import { METRES_IN, type Unit } from '../../../../contracts/conversion';
import { readTable, type Table } from '../../../../contracts/read-table';
import type { Entry } from './entries';

export const SIDES = ['statedWidth', 'statedHeight', 'statedDepth'] as const;
export type Side = (typeof SIDES)[number];

const SIDE_NAMES: Record<Side, string[]> = {
  statedWidth: ['width', 'stated width', 'genişlik', 'العرض'],
  statedHeight: ['height', 'stated height', 'yükseklik', 'الارتفاع'],
  statedDepth: ['depth', 'stated depth', 'derinlik', 'العمق'],
};
const UNIT_NAMES: Partial<Record<Unit, string[]>> = { in: ['inch', 'inches'], ft: ['feet'], cm: ['سم'] };

const TEXT_COLUMNS = {
  id: ['model id', 'uuid'],
  variantId: ['variant index'],
  file: ['file name', 'path', 'dosya', 'الملف'],
  name: ['model', 'model name', 'product', 'product name', 'title', 'ad', 'ürün adı', 'الاسم'],
  variantName: ['variant', 'varyant', 'الخيار'],
  sku: ['variant sku', 'stok kodu'],
  categories: ['category', 'kategori', 'kategoriler', 'الفئات'],
  productUrl: ['url', 'product link', 'product page', 'ürün adresi', 'رابط المنتج'],
  altText: ['alt', 'alternative text', 'alternatif metin', 'النص البديل'],
  revision: [],
};

/** A side's column names the unit of its bare numbers, or none. */
export type SideColumn = `${Side}${Unit | ''}`;
export type Column = keyof typeof TEXT_COLUMNS | SideColumn | PluginColumn['key'];
export type Sheet = Table<Column>;

export const COLUMN_UNITS = ['', ...(Object.keys(METRES_IN) as Unit[])] as const;

const SIDE_COLUMNS = Object.fromEntries(
  SIDES.flatMap((side) =>
    COLUMN_UNITS.map((unit) => {
      const units = [unit, ...((unit && UNIT_NAMES[unit]) || [])];
      return [side + unit, SIDE_NAMES[side].flatMap((name) => units.map((each) => `${name} ${each}`))];
    }),
  ),
) as Record<SideColumn, string[]>;

export const HEADER_NAMES = { ...TEXT_COLUMNS, ...SIDE_COLUMNS };

export function readSheet(file: Uint8Array, encoding?: string, columns: PluginColumn[] = []): Promise<Sheet> {
  const added = Object.fromEntries(columns.map(({ key, headers }) => [key, headers]));
  return readTable<Column>(file, { names: { ...HEADER_NAMES, ...added } }, { encoding });
}

/** Two decimals at most: a third would look like a group of thousands to some spreadsheets. */
export const centimetres = (metres: number): number => Number((metres * 100).toFixed(2));

/** The column of each setting, in the order of `rowsOf`. */
export const TITLES: Record<string, string> = {
  name: 'Name',
  sku: 'SKU',
  variantName: 'Variant',
  categories: 'Categories',
  productUrl: 'Product URL',
  altText: 'Alt text',
  statedWidth: 'Width (cm)',
  statedHeight: 'Height (cm)',
  statedDepth: 'Depth (cm)',
};

export const headerOf = (columns: PluginColumn[]): string[] => [
  ...Object.values(TITLES),
  ...columns.map(({ title }) => title),
  'Model ID',
  'Variant ID',
  'Revision',
];

/** Escapes any cell that a spreadsheet would run as a formula. */
const FORMAT = { escape_formulas: true, quoted_string: true, record_delimiter: 'windows' } as const;

/** Starts with a byte order mark, which makes Excel read UTF-8. */
export const writeHeader = (columns: PluginColumn[] = []): string =>
  stringify([headerOf(columns)], { ...FORMAT, bom: true });

export const rowsOf = (entries: Entry[], columns: PluginColumn[]): Cell[][] =>
  entries.flatMap(({ id, revision, details, variants }) =>
    variants.map((variant) => [
      details.name,
      variant.sku,
      variant.variantName,
      details.categories.join('; '),
      details.productUrl,
      details.altText,
      ...SIDES.map((side) => (variant[side] ? centimetres(variant[side]) : null)),
      ...columns.map(({ key, write }) => write(variant.columns?.[key])),
      id,
      variant.index,
      revision,
    ]),
  );

export const writeRows = (entries: Entry[], columns: PluginColumn[] = []): string =>
  stringify(rowsOf(entries, columns), FORMAT);
