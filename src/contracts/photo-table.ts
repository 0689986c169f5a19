// Many products at once: a spreadsheet with a row for each size, and the photos that it names.
import type { Unit } from './conversion';
import { CsvError, readCsv } from './csv';
import { parseSize, unitNamed, variantNameOf, type SizeProblem } from './dimensions';
import { baseName, nameFromPath } from './files';
import {
  FRAMES,
  isPhoto,
  KINDS,
  MAX_SIZES,
  NEEDS_HEIGHT,
  SHAPES,
  STYLES,
  type Kind,
  type Options,
  type ProductSize,
  type Recipe,
} from './generation';
import { MAX_NAME_LENGTH, productUrlSchema } from './model';
import { fold } from './text';

export const MAX_TABLE_BYTES = 5_000_000;
export const MAX_ROWS = 5000;
const MAX_SKU_LENGTH = 100;

const COLUMNS = {
  name: ['title', 'product', 'product name', 'product title', 'ad', 'ürün', 'ürün adı', 'الاسم'],
  photo: ['image', 'picture', 'file', 'file name', 'image file', 'image src', 'fotoğraf', 'görsel', 'الصورة'],
  kind: ['type', 'product type', 'tür', 'النوع'],
  size: ['sizes', 'dimensions', 'ölçü', 'ebat', 'المقاس'],
  sku: ['variant sku', 'stok kodu'],
  width: ['en', 'العرض'],
  length: ['depth', 'boy', 'الطول'],
  height: ['yükseklik', 'الارتفاع'],
  unit: ['units', 'birim', 'الوحدة'],
  'product url': ['url', 'link'],
  shape: [],
  style: [],
  frame: [],
  mat: [],
};
type Cells = Record<keyof typeof COLUMNS, string>;

const KIND_WORDS: Record<Kind, RegExp> = {
  rug: /^(area ?)?(rugs?|carpets?|runners?|hali|kilim|سجاد|سجادة)$/,
  'wall-art': /^(wall[-_ ]?art|art|(art |framed )?prints?|posters?|canvas|tablo|لوحة)$/,
  furniture: /^(furniture|mobilya|اثاث)$/,
};
const YES_OR_NO: [RegExp, boolean][] = [
  [/^(yes|y|true|1|x|evet|dogru|wahr|نعم)$/, true],
  [/^(no|n|false|0|none|hayir|yanlis|falsch|لا)$/, false],
];

const FAULTS = {
  noPhoto: 'There is no photo called “%s”.',
  twoPhotos: 'Several photos are called “%s”. Add the folder or the ending.',
  noKind: 'Say whether it is a rug, wall art or furniture.',
  noSize: 'It has no size.',
  choice: '“%s” is not one of the choices for its column.',
  differs: '“%s” differs from the product’s earlier row.',
  url: '“%s” is not an address that starts with https://.',
  skus: 'A SKU names one size. Give each size a row of its own.',
  skuTwice: 'The SKU “%s” is used twice.',
  tooLong: '“%s…” is too long.',
  tooMany: `A product has ${MAX_SIZES} sizes at most.`,
  needsHeight: `${NEEDS_HEIGHT}.`,
};

export interface TableFault {
  row: number;
  about: keyof typeof FAULTS | SizeProblem;
  /** The cell at fault. */
  text: string;
  /** In English. */
  message: string;
}

export interface TableProduct {
  /** Its first row. */
  row: number;
  name: string;
  productUrl?: string;
  /** One of the given paths. */
  photo?: string;
  /** Absent when there are faults. */
  recipe?: Recipe;
  faults: TableFault[];
}

export interface TableDefaults {
  /** For rows that name none. */
  kind?: Kind;
  unit?: Unit;
}

type Row = { row: number; cells: Cells };

const pathKey = (path: string): string =>
  `/${path
    .normalize()
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')}`;
const stemKey = (path: string): string =>
  fold(isPhoto(path) ? baseName(path).replace(/\.\w+$/, '') : baseName(path)).replace(/[-_\s]+/g, ' ');
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');

/** Finds the photos that a cell may mean: by their path, else their file name, else that name without its ending. */
function photoFinder(paths: readonly string[]): (wanted: string) => string[] {
  const byStem = new Map<string, string[]>();
  for (const path of paths.filter(isPhoto)) byStem.set(stemKey(path), [...(byStem.get(stemKey(path)) ?? []), path]);
  return (cell) => {
    const wanted = /^https?:/i.test(cell) ? cell.replace(/[?#].*/, '').replaceAll('%20', ' ') : cell;
    const namesakes = byStem.get(stemKey(wanted)) ?? [];
    const tests = [
      (path: string) => pathKey(path) === pathKey(wanted),
      (path: string) => pathKey(path).endsWith(pathKey(wanted)) || pathKey(wanted).endsWith(pathKey(path)),
      (path: string) => pathKey(path).endsWith(pathKey(baseName(wanted))),
    ];
    return tests.map((test) => namesakes.filter(test)).find(({ length }) => length) ?? namesakes;
  };
}

/** Rows of one name and photo are one product. A row that leaves either out goes on with the product above it. */
function productsIn(rows: Row[]): Row[][] {
  const products = new Map<string, Row[]>();
  let above: Row[] | undefined;
  for (const row of rows) {
    const { name, photo } = row.cells;
    const first = above?.[0]!.cells;
    const goesOn =
      (!name || fold(name) === fold(first?.name ?? '')) && (!photo || pathKey(photo) === pathKey(first?.photo ?? ''));
    const bySkuAlone = !first?.name && !first?.photo;
    const key = name || photo ? `${fold(name)}\n${pathKey(photo)}` : String(row.row);
    if (!above || !goesOn || bySkuAlone) products.set(key, (above = products.get(key) ?? []));
    above.push(row);
  }
  return [...products.values()];
}

/** Reads one product's rows, and notes what is wrong with them. */
class ProductReader {
  readonly faults: TableFault[] = [];

  constructor(
    private readonly rows: Row[],
    private readonly defaults: TableDefaults,
  ) {}

  fault(row: number, about: keyof typeof FAULTS, text = ''): undefined {
    this.faults.push({ row, about, text, message: FAULTS[about].replace('%s', () => text) });
  }

  /** What the rows say in a column that holds for the whole product. */
  stated<T>(
    column: keyof Cells,
    read: (text: string) => T | undefined,
    about: 'choice' | 'url' = 'choice',
  ): T | undefined {
    let first: T | undefined;
    for (const { row, cells } of this.rows.filter((each) => each.cells[column])) {
      const value = read(cells[column]) ?? this.fault(row, about, cells[column]);
      if (value !== undefined && (first ??= value) !== value) this.fault(row, 'differs', cells[column]);
    }
    return first;
  }

  options(): Partial<Options> {
    const among =
      <T extends string>(choices: readonly T[]) =>
      (text: string): T | undefined =>
        choices.find((choice) => new RegExp(`\\b${choice}\\b`).test(fold(text).replace('rectangular', 'rectangle')));
    return {
      shape: this.stated('shape', among(SHAPES)),
      style:
        this.stated('style', among(STYLES)) ?? this.rows.map(({ cells }) => among(STYLES)(cells.kind)).find(Boolean),
      frame: this.stated('frame', among(FRAMES)),
      mat: this.stated('mat', (text) => YES_OR_NO.find(([words]) => words.test(fold(text)))?.[1]),
    };
  }

  sizes(kind: Kind | undefined, usedSkus: Set<string>): ProductSize[] {
    return this.rows.flatMap(({ row, cells }) => {
      const sku = oneLine(cells.sku);
      const sides = [cells.width, cells.length, cells.height].filter(Boolean).join(' x ');
      const texts = (cells.size || sides).split(/[;|\n]/).filter((text) => text.trim());
      const unit = cells.unit ? unitNamed(cells.unit.toLowerCase()) : this.defaults.unit;
      if (cells.unit && !unit) this.fault(row, 'choice', cells.unit);
      if (!texts.length) this.fault(row, 'noSize');
      if (sku && texts.length > 1) this.fault(row, 'skus');
      if (sku.length > MAX_SKU_LENGTH) this.fault(row, 'tooLong', sku.slice(0, 20));
      if (sku && usedSkus.has(fold(sku))) this.fault(row, 'skuTwice', sku);
      usedSkus.add(fold(sku));
      return texts.flatMap((text) => {
        const reading = parseSize(text, unit);
        if (reading.problem)
          this.faults.push({ row, about: reading.problem, text: text.trim(), message: reading.message });
        else if (kind === 'furniture' && !reading.size.height) this.fault(row, 'needsHeight');
        return reading.size ? [{ size: reading.size, name: variantNameOf(text, reading.size), sku }] : [];
      });
    });
  }
}

/** The table's products, each with its recipe or its faults. Throws a `CsvError` when it cannot be read at all. */
export function readPhotoTable(
  file: Uint8Array,
  photos: readonly string[],
  defaults: TableDefaults = {},
): TableProduct[] {
  if (file.length > MAX_TABLE_BYTES)
    throw new CsvError(`The table is larger than ${MAX_TABLE_BYTES / 1e6} MB. Split it.`);
  const { rows, columns } = readCsv(file, COLUMNS);
  if (!columns.includes('size') && !columns.includes('width')) throw new CsvError('The header has no column for size.');
  if (!rows.length) throw new CsvError('The table has no rows below its header.');
  if (rows.length > MAX_ROWS) throw new CsvError(`The table has more than ${MAX_ROWS} rows. Split it.`);
  const find = photoFinder(photos);
  const usedSkus = new Set<string>();

  return productsIn(rows).map((own) => {
    const { row, cells } = own[0]!;
    const reader = new ProductReader(own, defaults);
    const names = (cells.photo ? [cells.photo] : [cells.sku, cells.name]).filter(Boolean);
    const [photo, other] = names.map(find).find(({ length }) => length) ?? [];
    if (!photo || other) reader.fault(row, photo ? 'twoPhotos' : 'noPhoto', names[0]);
    const name = oneLine(cells.name) || nameFromPath(photo ?? names[0] ?? '');
    if (name.length > MAX_NAME_LENGTH) reader.fault(row, 'tooLong', name.slice(0, 20));
    const kind =
      reader.stated('kind', (text) => KINDS.find((each) => KIND_WORDS[each].test(fold(text)))) ?? defaults.kind;
    if (!kind && !cells.kind) reader.fault(row, 'noKind');
    const productUrl = reader.stated('product url', (text) => productUrlSchema.safeParse(text).data, 'url');
    const options = reader.options();
    const sizes = reader.sizes(kind, usedSkus);
    if (sizes.length > MAX_SIZES) reader.fault(row, 'tooMany');
    const { faults } = reader;
    return {
      row,
      name,
      productUrl,
      photo: other ? undefined : photo,
      recipe: kind && !faults.length ? { kind, ...options, sizes } : undefined,
      faults,
    };
  });
}
