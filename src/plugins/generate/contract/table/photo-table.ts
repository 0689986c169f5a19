// Many products at once: a spreadsheet with a row for each size, and the photos that go with it.
import type { Unit } from '../../../../contracts/conversion';
import { nameFromPath } from '../../../../contracts/files';
import { MAX_MAPPING_KEY, type ColumnReading, type ValueReading } from '../../../../contracts/mapping';
import type { Message } from '../../../../contracts/message';
import { MAX_NAME_LENGTH, productUrlSchema } from '../../../../contracts/model';
import { readTable, type TableOptions } from '../../../../contracts/read-table';
import type { Store } from '../../../../contracts/store-exports';
import { CsvError } from '../../../../contracts/table';
import { fold } from '../../../../contracts/text';
import { isPhoto, type Kind, type Recipe } from '../generation';
import { choosePhotos, type Photos } from './choose-photos';
import { choicesOf, claimantOf, designOf, fillDown, groupBy, isTotal, productsIn } from './group-rows';
import { matchPhotos } from './match-photos';
import type { ProductType } from './meanings';
import { photoTableMessages as messages } from './messages';
import { photoFinder } from './named-photos';
import { MAX_SKU_LENGTH, ProductReader, styleIn, type TableFault } from './product-reader';
import { guessType, readValues, RECIPES, valueKey, type MadeType } from './product-types';
import { oneLine, sizeReader, type SizedRow } from './size-rows';
import { keyOf } from './tokens';
import { VOCABULARY, type Row } from './vocabulary';

export type { TableFault };

export const MAX_TABLE_BYTES = 5_000_000;
export const MAX_ROWS = 5000;
/** How many photos a question offers, and how many things a warning lists. */
const MAX_LISTED = 12;

export interface TableProduct {
  /** Its name in a mapping. */
  key: string;
  /** Its first row. */
  row: number;
  name: string;
  skus: string[];
  productUrl?: string;
  /** One of the given paths. */
  photo?: string;
  /** The SKU of the one size that `photo` names, where none fits the whole product. */
  photoSku?: string;
  /** The photos to choose from, where several fit. */
  candidates: string[];
  /** Why it has no photo. A product that exists needs none, so this is not among its `faults`. */
  photoFault?: TableFault;
  /** Absent when there are faults. It has only the options that the table gives. */
  recipe?: Recipe;
  faults: TableFault[];
}

export interface PhotoTable {
  /** Empty while there is a problem. */
  products: TableProduct[];
  columns: ColumnReading[];
  /** The headers of the columns that are not read. */
  unused: string[];
  /** Of the column of kinds. */
  values: ValueReading[];
  /** What a mapping has to settle before the rows can be read. */
  problem?: Message;
  warnings: Message[];
  store?: Store;
  /** The photos that no product has or is offered. */
  unusedPhotos: string[];
}

export interface TableDefaults extends TableOptions {
  /** For rows that name none. */
  kind?: Kind;
  unit?: Unit;
}

/** A product's rows, and its photos. */
interface Found extends Photos {
  rows: SizedRow[];
  key: string;
  /** The other products of its name, and itself. */
  namesakes: SizedRow[][];
}

type TypeReader = (row: Row) => ProductType | undefined;

const kindOf = (type: ProductType | undefined): Kind | undefined =>
  type && type !== 'skip' ? RECIPES[type].kind : undefined;

function typeReader(values: ValueReading[], otherwise?: Kind): TypeReader {
  const byKey = new Map(values.map((value) => [value.key, value]));
  return ({ cells }) => {
    if (!cells.kind) return otherwise ?? kindFromName(cells.name);
    const { meaning, guessed } = byKey.get(valueKey(cells.kind))!;
    // A "Framed Print" among "Prints" is no poster.
    const isLoose = guessed && (meaning === 'wall-art' || meaning === 'poster') && !/^wall.?art$/i.test(cells.kind);
    return (isLoose ? styleIn(cells.name) : undefined) ?? (meaning as ProductType | undefined);
  };
}

function kindFromName(name: string): ProductType | undefined {
  const type = guessType(name);
  return type === 'skip' ? undefined : type;
}

/** The same next week, when the product may have another first size. */
function identityOf(first: SizedRow, taken: ReadonlySet<string>): string {
  const code = first.stem.isSure ? keyOf(first.stem.tokens) : first.sku || first.cells.photo;
  const whole = oneLine(fold([code, first.cells.name, ...choicesOf(first)].join(' ')));
  const key = whole.slice(0, MAX_MAPPING_KEY - 10).trim();
  return key && !taken.has(key) ? key : `${key} ${first.row}`.trim();
}

function findPhotos(
  products: SizedRow[][],
  paths: string[],
  typeOf: TypeReader,
  answers: Record<string, string> = {},
): Found[] {
  const find = photoFinder(paths);
  const answered = new Map(Object.entries(answers));
  const designs = new Map(
    groupBy(products, ([first]) => designOf(first!)).map((group) => [designOf(group[0]![0]!), group]),
  );
  const isArt = (row: Row): boolean => kindOf(typeOf(row)) === 'wall-art';
  // A print shows one photo in each of its frames, and so do sizes that are listed under names of their own.
  const sharingOf = (first: SizedRow): string | undefined => {
    if (isArt(first) && choicesOf(first).length) return designOf(first);
    return first.stem.isSure ? [keyOf(first.stem.tokens), ...choicesOf(first)].join('\n') : undefined;
  };
  const fits = matchPhotos(
    products.map((rows) => claimantOf(rows, sharingOf(rows[0]!))),
    paths,
  );
  const keys = new Set<string>();
  return products.map((rows, at) => {
    const first = rows[0]!;
    const namesakes = designs.get(designOf(first))!;
    const key = identityOf(first, keys);
    keys.add(key);
    // The folder may have another name by now.
    const [answer, other] = answered.has(key) ? find(answered.get(key)!) : [];
    const hasOtherColours = namesakes.length > 1 && !isArt(first);
    const photos = choosePhotos(rows, { fits: fits[at]!, find, answer: other ? undefined : answer, hasOtherColours });
    return { ...photos, rows, key, namesakes };
  });
}

/** Products of one name are told apart by their colours, or else their SKUs. */
function nameOf({ rows, namesakes, photo }: Found): string {
  const first = rows[0]!;
  const code = first.stem.isSure ? first.stem.tokens.join('-').toUpperCase() : first.sku;
  const name = oneLine(first.cells.name) || (first.cells.photo ? nameFromPath(photo ?? first.cells.photo) : code);
  if (namesakes.length === 1) return name;
  const others = namesakes.slice(0, MAX_LISTED).filter((other) => other !== rows);
  const choices = choicesOf(first).filter((choice) => others.some(([row]) => !choicesOf(row!).includes(choice)));
  return oneLine(
    [name, ...(choices.length || choicesOf(others[0]![0]!).length > choicesOf(first).length ? choices : [code])]
      .filter(Boolean)
      .join(', '),
  );
}

function photoFaultOf({ rows, photo, candidates }: Found, name: string): TableFault | undefined {
  if (photo) return undefined;
  const { row, cells, sku } = rows[0]!;
  const text = cells.photo.replace(/^https?:.*\/|\?.*/gs, '') || sku || name;
  return { ...messages[candidates.length ? 'severalPhotos' : 'noPhoto']({ text }), row };
}

function readProducts(found: Found[], typeOf: TypeReader, typed: boolean): TableProduct[] {
  const rowBySku = new Map<string, number>();
  const showing = new Map(groupBy(found, ({ photo = '' }) => photo).map((group) => [group[0]!.photo, group.length]));
  return found.map((product) => {
    const { rows, key, photo, ofRow = -1, candidates, own, namesakes } = product;
    const { row, cells } = rows[0]!;
    const reader = new ProductReader(rows, typed);
    const name = nameOf(product);
    if (name.length > MAX_NAME_LENGTH) reader.fault(row, messages.tooLong({ text: name.slice(0, 20) }));
    const types = rows.map(typeOf);
    const kinds = new Map(rows.map((each, at) => [each.cells.kind, kindOf(types[at])]));
    const kind = reader.shared('kind', (text) => kinds.get(text)) ?? kinds.get('');
    if (!kind && !cells.kind) reader.fault(row, messages.noKind());
    const productUrl = reader.shared(
      'productUrl',
      (text) => productUrlSchema.safeParse(text).data,
      messages.invalidUrl,
    );
    const colourIsFrame = namesakes.length > 1 && photo !== undefined && showing.get(photo)! > 1;
    const options = reader.options(kind, types.filter(Boolean) as MadeType[], colourIsFrame);
    const sizes = reader.sizes(
      kind,
      own.map((paths) => (paths.length === 1 ? paths[0] : undefined)),
      rowBySku,
    );
    const { faults } = reader;
    return {
      key,
      row,
      name,
      skus: rows.flatMap(({ sku }) => sku.slice(0, MAX_SKU_LENGTH).trim() || []),
      productUrl,
      photo,
      photoSku: rows[ofRow]?.sku || undefined,
      candidates: candidates.slice(0, MAX_LISTED),
      photoFault: photoFaultOf(product, name),
      recipe: kind && !faults.length ? { kind, ...options, sizes } : undefined,
      faults,
    };
  });
}

function warningsOf(found: Found[], values: ValueReading[], hasSkus: boolean): Message[] {
  const skipped = values.filter(({ meaning, guessed }) => guessed && meaning === 'skip').map(({ value }) => value);
  const unclear = found.flatMap(({ rows, own, photo }) => rows.filter((_, at) => photo && own[at]!.length > 1));
  const lost = found.flatMap(({ rows, photo, lost: places = [] }) => (photo ? places.map((at) => rows[at]!) : []));
  return [
    ...(hasSkus ? [] : [messages.noSkuColumn()]),
    ...(skipped.length ? [messages.leftOut({ values: skipped.slice(0, MAX_LISTED) })] : []),
    ...unclear.slice(0, MAX_LISTED).map(({ row }) => messages.severalForSize({ row })),
    ...lost.slice(0, MAX_LISTED).map(({ row }) => messages.noneForSize({ row })),
  ];
}

/** The table's products, each with its recipe or its faults. Throws a `CsvError` when it cannot be read at all. */
export async function readPhotoTable(
  file: Uint8Array,
  photos: readonly string[],
  defaults: TableDefaults = {},
): Promise<PhotoTable> {
  if (file.length > MAX_TABLE_BYTES) throw new CsvError(messages.tooBig({ megabytes: MAX_TABLE_BYTES / 1e6 }));
  const table = await readTable(file, VOCABULARY, defaults);
  const { readings: columns, ignored: unused, store, typed = false } = table;
  if (!table.rows.length) throw new CsvError(messages.noRows());
  if (table.rows.length > MAX_ROWS) throw new CsvError(messages.tooManyRows({ limit: MAX_ROWS }));
  const rows = fillDown(table.rows.filter((row) => !isTotal(row)));
  const values = readValues(
    rows.map(({ cells }) => cells),
    defaults.mapping?.values,
  );
  const typeOf = typeReader(values, defaults.kind);
  const readSizes = sizeReader(columns, defaults.unit);
  const sized = rows.filter((row) => typeOf(row) !== 'skip').map((row) => readSizes(row, kindOf(typeOf(row))));
  const hasSizes =
    table.columns.includes('size') || table.columns.includes('width') || sized.some(({ written }) => written.length);
  const problem = table.problem ?? (hasSizes ? undefined : messages.noSizeColumn());
  const paths = photos.filter(isPhoto).toSorted();
  const found = problem ? [] : findPhotos(productsIn(sized, paths), paths, typeOf, defaults.mapping?.photos);
  const used = new Set(found.flatMap(({ photo, candidates, own }) => [photo, ...candidates, ...own.flat()]));
  return {
    products: readProducts(found, typeOf, typed),
    columns,
    unused,
    values,
    problem,
    warnings: warningsOf(found, values, table.columns.includes('sku')),
    store,
    unusedPhotos: paths.filter((path) => !used.has(path)),
  };
}
