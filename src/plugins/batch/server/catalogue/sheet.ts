// The catalogue's columns: the headers that export writes, and the aliases that import accepts.
import { stringify } from 'csv-stringify/sync';
import type { Cell, PluginColumn } from '../../../../contracts/column-cells';
import { METRES_IN, type Unit } from '../../../../contracts/conversion';
import { NAME_HEADERS, SIZE_HEADERS, SKU_HEADERS } from '../../../../contracts/headers';
import { mergeMappings, NO_MAPPING, type Mapping } from '../../../../contracts/mapping';
import type { Vocabulary } from '../../../../contracts/match-columns';
import { readTable, type Table, type TableOptions } from '../../../../contracts/read-table';
import type { StoreRole } from '../../../../contracts/store-exports';
import { headerKey } from '../../../../contracts/table';
import { categoriesAmong } from './category-names';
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

export interface Sheet extends Table<Column> {
  /** These find a row's model and variant, and change no name or SKU that it has. */
  matchOnly: Column[];
  /** Its categories are the shop's own. Those that Plinth has too are added, and none is removed. */
  addsCategories?: boolean;
}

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

const OF_STORES: Partial<Record<StoreRole, Column>> = {
  name: 'name',
  sku: 'sku',
  size: 'variantName',
  category: 'categories',
};
/** Files with these were written for Plinth, so their other headers are not guessed at. */
const OWN_KEYS = ['id', 'file'] as const;

function vocabularyOf(columns: PluginColumn[]): Vocabulary<Column> {
  return {
    names: { ...HEADER_NAMES, ...Object.fromEntries(columns.map(({ key, headers }) => [key, headers])) },
    guesses: {
      sku: { headers: SKU_HEADERS, unless: OWN_KEYS },
      name: { headers: NAME_HEADERS, unless: OWN_KEYS },
      variantName: { headers: SIZE_HEADERS, unless: OWN_KEYS },
    },
    // A store's sides are those of the parcel.
    fromStore: (role) => OF_STORES[role],
  };
}

/** The columns that a mapping may name. Only a plugin's have a title here. */
export function meaningsOf({ columns: used }: Sheet, columns: PluginColumn[]): { id: string; title?: string }[] {
  const sides = (Object.keys(SIDE_COLUMNS) as SideColumn[]).filter(
    (side) => /(?:cm|mm|in)$/.test(side) || used.includes(side),
  );
  const own = [
    'name',
    'sku',
    'variantName',
    'categories',
    'productUrl',
    'altText',
    ...sides,
    ...Object.keys(TEXT_COLUMNS),
  ];
  return [...[...new Set(own)].map((id) => ({ id })), ...columns.map(({ key, title }) => ({ id: key, title }))];
}

export interface SheetFormat extends TableOptions {
  /** The company's mapping. The given one wins over it. */
  remembered?: Mapping;
}

/** The columns among name, SKU and variant that a store wrote, or that have a header of the shop's own. */
function foreignKeys({ readings, store }: Table<Column>): Column[] {
  const keys = (['name', 'sku', 'variantName'] as const).filter((key) => {
    const { header } = readings.find(({ meaning }) => meaning === key) ?? {};
    return header && (store || ![key, ...TEXT_COLUMNS[key]].map(headerKey).includes(headerKey(header)));
  });
  // What finds its models by a code of its own has its own names for them too.
  return keys.includes('sku') ? [...keys, 'name'] : keys;
}

export async function readSheet(
  file: Uint8Array,
  { encoding, mapping = {}, remembered = NO_MAPPING }: SheetFormat = {},
  columns: PluginColumn[] = [],
): Promise<Sheet> {
  const read = (answers: Partial<Mapping>): Promise<Table<Column>> =>
    readTable(file, vocabularyOf(columns), { encoding, mapping: answers });
  const answers = mergeMappings(remembered, mapping);
  let table = await read(answers);
  const has = (key: string): boolean => table.readings.some((reading) => reading.key === key);
  // What was said of other files does not change how Plinth's own export is read.
  if (has('modelid') && has('variantid') && Object.keys(remembered.columns).map(headerKey).some(has))
    table = await read(mapping);
  if (OWN_KEYS.some((key) => table.columns.includes(key))) return { ...table, matchOnly: [] };

  const matchOnly = foreignKeys(table);
  if (!matchOnly.includes('name')) return { ...table, matchOnly };
  // A shop's categories, such as Rugs, are seldom Plinth's rooms.
  const { key } = table.readings.find(({ meaning }) => meaning === 'categories') ?? {};
  if (
    key &&
    !Object.hasOwn(answers.columns, key) &&
    !table.rows.some(({ cells }) => categoriesAmong(cells.categories).length)
  )
    table = await read(mergeMappings(answers, { columns: { [key]: null } }));
  return { ...table, matchOnly, addsCategories: true };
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
