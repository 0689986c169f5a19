// Many products at once: a spreadsheet with a row for each size, and the photos that it names.
import type { Unit } from '../../../../contracts/conversion';
import { csvMessages } from '../../../../contracts/csv/messages';
import { parseSize, variantNameOf } from '../dimensions';
import { baseName, nameFromPath } from '../../../../contracts/files';
import {
  FRAMES,
  isPhoto,
  KINDS,
  MAX_SIZES,
  SHAPES,
  STYLES,
  type Kind,
  type Options,
  type ProductSize,
  type Recipe,
} from '../generation';
import { sizeMessages } from '../messages';
import { photoTableMessages as messages } from './messages';
import { unitNamed } from '../../../../contracts/length';
import { foldCase } from '../../../../contracts/letter-case';
import type { Message } from '../../../../contracts/message';
import { MAX_NAME_LENGTH, productUrlSchema } from '../../../../contracts/model';
import { readTable } from '../../../../contracts/read-table';
import { skuProblem } from '../../../../contracts/reformatted';
import { CsvError, isErrorValue } from '../../../../contracts/table';
import { fold } from '../../../../contracts/text';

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

export interface TableFault extends Message {
  row: number;
}

export interface TableProduct {
  /** Its first row. */
  row: number;
  name: string;
  skus: string[];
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
  /** Of a CSV file that is not Unicode. */
  encoding?: string;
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

/** Groups rows by name and photo. A row that omits either continues the product above it. */
function productsIn(rows: Row[]): Row[][] {
  const products = new Map<string, Row[]>();
  let above: Row[] | undefined;
  for (const row of rows) {
    const { name, photo } = row.cells;
    const first = above?.[0]!.cells;
    const continues =
      (!name || fold(name) === fold(first?.name ?? '')) && (!photo || pathKey(photo) === pathKey(first?.photo ?? ''));
    const bySkuAlone = !first?.name && !first?.photo;
    const key = name || photo ? `${fold(name)}\n${pathKey(photo)}` : String(row.row);
    if (!above || !continues || bySkuAlone) products.set(key, (above = products.get(key) ?? []));
    above.push(row);
  }
  return [...products.values()];
}

/** Reads one product's rows, and collects their faults. */
class ProductReader {
  readonly faults: TableFault[] = [];

  constructor(
    private readonly rows: Row[],
    private readonly defaults: TableDefaults,
    private readonly typed: boolean,
  ) {}

  fault(row: number, message: Message): undefined {
    this.faults.push({ ...message, row });
  }

  /** The value of a column that applies to the whole product, so its rows must agree. */
  shared<T>(
    column: keyof Cells,
    read: (text: string) => T | undefined,
    invalid = messages.unknownChoice,
  ): T | undefined {
    let first: T | undefined;
    for (const { row, cells } of this.rows.filter((each) => each.cells[column])) {
      const text = cells[column];
      const value = read(text) ?? this.fault(row, invalid({ text }));
      if (value !== undefined && (first ??= value) !== value) this.fault(row, messages.rowsDiffer({ text }));
    }
    return first;
  }

  options(): Partial<Options> {
    const among =
      <T extends string>(choices: readonly T[]) =>
      (text: string): T | undefined =>
        choices.find((choice) => new RegExp(`\\b${choice}\\b`).test(fold(text).replace('rectangular', 'rectangle')));
    return {
      shape: this.shared('shape', among(SHAPES)),
      style:
        this.shared('style', among(STYLES)) ?? this.rows.map(({ cells }) => among(STYLES)(cells.kind)).find(Boolean),
      frame: this.shared('frame', among(FRAMES)),
      mat: this.shared('mat', (text) => YES_OR_NO.find(([words]) => words.test(fold(text)))?.[1]),
    };
  }

  sizes(kind: Kind | undefined, rowBySku: Map<string, number>): ProductSize[] {
    return this.rows.flatMap(({ row, cells }) => {
      const sku = oneLine(cells.sku);
      const sides = [cells.width, cells.length, cells.height].filter(Boolean).join(' x ');
      const texts = (cells.size || sides).split(/[;|\n]/).filter((text) => text.trim());
      const unit = cells.unit ? unitNamed(cells.unit.toLowerCase()) : this.defaults.unit;
      if (cells.unit && !unit) this.fault(row, messages.unknownChoice({ text: cells.unit }));
      if (!texts.length) this.fault(row, messages.noSize());
      if (sku && texts.length > 1) this.fault(row, messages.skuForSeveralSizes());
      if (sku.length > MAX_SKU_LENGTH) this.fault(row, messages.tooLong({ text: sku.slice(0, 20) }));
      const first = rowBySku.get(foldCase(sku));
      const problem = first ? messages.skuInRow({ text: sku, first }) : skuProblem(sku, this.typed);
      if (problem) this.fault(row, problem);
      if (sku && !first) rowBySku.set(foldCase(sku), row);
      return texts.flatMap((text) => {
        const reading = parseSize(text, unit);
        if (reading.problem) this.fault(row, reading.problem);
        else if (kind === 'furniture' && !reading.size.height) this.fault(row, sizeMessages.needsHeight());
        return reading.size ? [{ size: reading.size, name: variantNameOf(text, reading.size), sku }] : [];
      });
    });
  }
}

/** The table's products, each with its recipe or its faults. Throws a `CsvError` when it cannot be read at all. */
export async function readPhotoTable(
  file: Uint8Array,
  photos: readonly string[],
  defaults: TableDefaults = {},
): Promise<TableProduct[]> {
  if (file.length > MAX_TABLE_BYTES) throw new CsvError(messages.tooBig({ megabytes: MAX_TABLE_BYTES / 1e6 }));
  const { rows, columns, typed = false } = await readTable(file, COLUMNS, defaults.encoding);
  if (!columns.includes('size') && !columns.includes('width')) throw new CsvError(messages.noSizeColumn());
  if (!rows.length) throw new CsvError(messages.noRows());
  if (rows.length > MAX_ROWS) throw new CsvError(messages.tooManyRows({ limit: MAX_ROWS }));
  const find = photoFinder(photos);
  const rowBySku = new Map<string, number>();

  return productsIn(rows).map((own) => {
    const { row, cells } = own[0]!;
    const reader = new ProductReader(own, defaults, typed);
    for (const each of own)
      for (const cell of Object.values(each.cells).filter(isErrorValue))
        reader.fault(each.row, csvMessages.errorValue({ cell }));
    const names = (cells.photo ? [cells.photo] : [cells.sku, cells.name]).filter(Boolean);
    const [photo, other] = names.map(find).find(({ length }) => length) ?? [];
    if (!photo || other) reader.fault(row, messages[photo ? 'severalPhotos' : 'noPhoto']({ text: names[0] ?? '' }));
    const name = oneLine(cells.name) || nameFromPath(photo ?? names[0] ?? '');
    if (name.length > MAX_NAME_LENGTH) reader.fault(row, messages.tooLong({ text: name.slice(0, 20) }));
    const kind =
      reader.shared('kind', (text) => KINDS.find((each) => KIND_WORDS[each].test(fold(text)))) ?? defaults.kind;
    if (!kind && !cells.kind) reader.fault(row, messages.noKind());
    const productUrl = reader.shared(
      'product url',
      (text) => productUrlSchema.safeParse(text).data,
      messages.invalidUrl,
    );
    const options = reader.options();
    const sizes = reader.sizes(kind, rowBySku);
    if (sizes.length > MAX_SIZES) reader.fault(row, messages.tooManySizes({ limit: MAX_SIZES }));
    const { faults } = reader;
    return {
      row,
      name,
      skus: own.flatMap((each) => oneLine(each.cells.sku).slice(0, MAX_SKU_LENGTH).trim() || []),
      productUrl,
      photo: other ? undefined : photo,
      recipe: kind && !faults.length ? { kind, ...options, sizes } : undefined,
      faults,
    };
  });
}
