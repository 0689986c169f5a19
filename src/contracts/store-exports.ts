// Shopify's and WooCommerce's product exports, turned into a plain table: a row for each variant, with all that its
// product says, and a column for each option.
import { SIZE_HEADERS, splitHeader } from './headers';
import { headerKey, type Grid, type GridRow } from './table';
import { fold } from './text';

export const STORES = ['shopify', 'woocommerce'] as const;
export type Store = (typeof STORES)[number];

/** `parcel` is a side that the store keeps for shipping, which need not be the product's. */
export type StoreRole = 'name' | 'sku' | 'category' | 'image' | 'size' | 'option' | 'parcel';

export interface StoreVariant {
  /** The same in all rows of a product. */
  product: string;
  /** Its values of the options other than size. */
  choices: string[];
  /** The product's images, if the variant has none of its own. */
  gallery?: string[];
}

export interface StoreExport extends Grid<GridRow & { ofStore: StoreVariant }> {
  store: Store;
  /** By place. */
  roles: (StoreRole | undefined)[];
}

interface Variant {
  source: GridRow;
  product: string;
  name: string;
  category: string;
  image: string;
  gallery: string[];
  options: [name: string, value: string][];
  /** Cells that it takes from its product where its own are blank. */
  parent?: GridRow;
}

interface Layout {
  store: Store;
  variants: Variant[];
  places: Record<'name' | 'sku' | 'category' | 'image', number>;
  parcel: number[];
  /** The columns that only say how rows belong together, or that went into another. */
  consumed: number[];
}

const MAX_OPTIONS = 30;
const SIZE_NAMES = new Set(SIZE_HEADERS.map(headerKey));
const LIKE_A_SIZE = /\d\D{0,8}[x×*] ?\d|^A[0-6]\b|[Øø⌀]|\d\D{0,5}(?:round|dia|square)/i;

const cellAt = (row: GridRow | undefined, place: number): string => row?.values[place] ?? '';

/** The place of the first of some headers that a file has, or -1. */
function placeFinder(titles: string[]): (...names: string[]) => number {
  const keys = titles.map(headerKey);
  return (...names) => names.map((name) => keys.indexOf(headerKey(name))).find((place) => place >= 0) ?? -1;
}

/** The places of each option's name and value. */
function optionPlaces(titles: string[], word: string): [number, number][] {
  const find = placeFinder(titles);
  return Array.from({ length: MAX_OPTIONS }, (_, at): [number, number] => [
    find(`${word} ${at + 1} name`),
    find(`${word} ${at + 1} value`, `${word} ${at + 1} values`),
  ]).filter((pair) => !pair.includes(-1));
}

const placesLike = (titles: string[], pattern: RegExp): number[] =>
  titles.flatMap((title, place) => (pattern.test(headerKey(title)) ? place : []));

/** Only a product's first row has its title and its options' names. Further rows hold a variant, an image, or both. */
function shopify({ titles, rows }: Grid): Layout | undefined {
  const find = placeFinder(titles);
  const handle = find('handle', 'url handle');
  const options = optionPlaces(titles, 'option');
  const type = find('type', 'custom product type');
  const category = find('product category', 'standardized product type', 'standard product type');
  const ownImage = find('variant image', 'variant image url');
  const places = {
    name: find('title'),
    sku: find('variant sku', 'sku'),
    category: type < 0 ? category : type,
    image: find('image src', 'product image url'),
  };
  if (handle < 0 || places.name < 0 || !options.length) return undefined;

  const products = new Map<string, GridRow[]>();
  for (const row of rows) {
    const key = fold(cellAt(row, handle)) || `row ${row.row}`;
    if (!products.get(key)?.push(row)) products.set(key, [row]);
  }
  const variants = [...products].flatMap(([product, own]) => {
    const head = own.find((row) => cellAt(row, places.name)) ?? own[0]!;
    const position = (row: GridRow): number => Number(cellAt(row, find('image position'))) || own.length;
    const gallery = own.toSorted((a, b) => position(a) - position(b)).flatMap((row) => cellAt(row, places.image) || []);
    const isVariant = (row: GridRow): boolean =>
      row === head || [places.sku, ...options.map(([, value]) => value)].some((place) => cellAt(row, place));
    return own.filter(isVariant).map((source): Variant => ({
      source,
      product,
      name: cellAt(head, places.name) || product,
      category: [cellAt(head, category), cellAt(head, type)]
        .filter((part) => part && part !== 'Uncategorized')
        .join(' > '),
      image: cellAt(source, ownImage),
      gallery,
      options: options
        .map(([name, value]): [string, string] => [cellAt(head, name), cellAt(source, value)])
        .filter(([, value]) => value !== 'Default Title'),
    }));
  });
  const consumed = [handle, category, ownImage, ...placesLike(titles, /^option\d+|^imageposition$/)];
  return { store: 'shopify', variants, places, parcel: [], consumed };
}

/** In a list, a comma that belongs to a value has a backslash before it. */
const listIn = (cell: string): string[] =>
  cell.split(/(?<!\\),/).flatMap((value) => value.replaceAll('\\,', ',').trim() || []);

/** A variable product is a row that its variations name as their parent, by its SKU or as `id:12`. */
function wooCommerce({ titles, rows }: Grid): Layout | undefined {
  const find = placeFinder(titles);
  const id = find('id');
  const type = find('type');
  const parentPlace = find('parent');
  const options = optionPlaces(titles, 'attribute');
  const places = { name: find('name'), sku: find('sku'), category: find('categories'), image: find('images') };
  const typeOf = (row: GridRow): string | undefined =>
    /\b(?:simple|variable|variation|grouped|external)\b/.exec(cellAt(row, type).toLowerCase())?.[0];
  if (places.name < 0 || rows.filter(typeOf).length * 2 <= rows.length) return undefined;

  const parents = new Map<string, GridRow>();
  for (const row of rows.filter((each) => typeOf(each) === 'variable'))
    for (const key of [`id:${Number(cellAt(row, id))}`, cellAt(row, places.sku)]) if (key) parents.set(key, row);
  const parentOf = (row: GridRow): GridRow | undefined => parents.get(cellAt(row, parentPlace));
  const withVariations = new Set(rows.map(parentOf));
  const variants = rows
    .filter((row) => typeOf(row) !== 'grouped' && !withVariations.has(row))
    .map((source): Variant => {
      const isVariation = typeOf(source) === 'variation';
      const parent = isVariation ? parentOf(source) : undefined;
      const head = parent ?? source;
      const name = cellAt(head, places.name);
      return {
        source,
        parent,
        product: (isVariation && !parent && cellAt(source, parentPlace)) || `row ${head.row}`,
        // WooCommerce calls a variation "Product - Size, Colour".
        name: isVariation && !parent ? name.replace(/^(.+) [-–] .*$/s, '$1') : name,
        category: cellAt(head, places.category),
        image: parent ? (listIn(cellAt(source, places.image))[0] ?? '') : '',
        gallery: listIn(cellAt(head, places.image)),
        options: options.map(([option, value]) => [cellAt(source, option), listIn(cellAt(source, value)).join('; ')]),
      };
    });
  const parcel = titles.flatMap((title, place) =>
    /^(?:length|width|height) *$/.test(splitHeader(title).name) ? place : [],
  );
  const consumed = [id, type, parentPlace, ...placesLike(titles, /^attribute\d+/)];
  return { store: 'woocommerce', variants, places, parcel, consumed };
}

/** Parts the size from the other options. Each product may call it something else. */
function sizeAmong(all: Variant['options']): { size: string; others: Variant['options'] } {
  const options = all.filter(([name, value]) => name && value);
  const found =
    options.find(([name]) => SIZE_NAMES.has(headerKey(splitHeader(name).name))) ??
    options.find(([, value]) => LIKE_A_SIZE.test(value.slice(0, 200)));
  const [name = '', value = ''] = found ?? [];
  const { unit } = splitHeader(name);
  const size = value
    .split('; ')
    .map((each) => (unit && /^[\d\s.,x×]+$/i.test(each) ? `${each} ${unit}` : each))
    .join('; ');
  return { size, others: options.filter((option) => option !== found) };
}

/** Undefined for any other table. */
export function readStoreExport(grid: Grid): StoreExport | undefined {
  const layout = shopify(grid) ?? wooCommerce(grid);
  if (!layout) return undefined;
  const { store, places, parcel, consumed } = layout;
  const variants = layout.variants.map((variant) => ({ ...variant, ...sizeAmong(variant.options) }));
  const roles = new Map<number, StoreRole>([
    ...Object.entries(places).map(([role, place]) => [place, role as StoreRole] as const),
    ...parcel.map((place) => [place, 'parcel'] as const),
  ]);
  const kept = [...grid.titles.keys()].filter((place) => roles.has(place) || !consumed.includes(place));
  const names = new Map(variants.flatMap(({ others }) => others.map(([name]) => [headerKey(name), name])));
  const options = [...names].slice(0, MAX_OPTIONS);

  const rows = variants.map(({ source, parent, product, name, category, image, gallery, size, others }) => {
    const whole = new Map([
      [places.name, name],
      [places.category, category],
      [places.image, image || (gallery[0] ?? '')],
      [places.sku, cellAt(source, places.sku)],
    ]);
    const chosen = new Map(others.map(([option, value]) => [headerKey(option), value]));
    const values = [
      size,
      ...options.map(([key]) => chosen.get(key) ?? ''),
      ...kept.map((place) => whole.get(place) ?? (cellAt(source, place) || cellAt(parent, place))),
    ];
    return {
      row: source.row,
      values,
      ofStore: { product, choices: [...chosen.values()], gallery: image ? undefined : gallery },
    };
  });
  return {
    store,
    titles: ['Size', ...options.map(([, name]) => name), ...kept.map((place) => grid.titles[place]!)],
    roles: ['size', ...options.map(() => 'option' as const), ...kept.map((place) => roles.get(place))],
    rows,
  };
}
