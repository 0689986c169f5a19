// Which column of a file holds what: by the mapping, else by its header, else by its cells.
import { csvMessages as messages } from './csv/messages';
import { splitHeader } from './headers';
import { MAX_MAPPING_KEY, type ColumnReading, type Mapping } from './mapping';
import type { Message } from './message';
import type { StoreRole } from './store-exports';
import { headerKey, type Grid, type KnownHeaders } from './table';

const SAMPLED_ROWS = 200;
const MAX_SAMPLE = 80;
/** Their cells may look like a product's size or code, and are something else's. */
const OF_SOMETHING_ELSE =
  /pack|ship|box|carton|barcode|^ean|gtin|upc|price|cost|supplier|parent|location|^bin|shelf|koli|paket|barkod|fiyat/;

export interface Guess<Column extends string> {
  /** Headers that probably mean it, the likeliest first. */
  headers?: readonly string[];
  /** What the filled cells under such a header must be like. */
  confirm?(cells: string[]): boolean;
  /** Whether filled cells show it under any header. */
  recognise?(cells: string[], has: (column: Column) => boolean): boolean;
  /** It is not guessed in a file that has one of these. */
  unless?: readonly Column[];
}

/** The columns that a reader knows. Letter case, accents, spaces and punctuation in a header are ignored. */
export interface Vocabulary<Column extends string> {
  /** Each column with its documented aliases. */
  names: Record<Column, readonly string[]>;
  /** Tried in this order. */
  guesses?: Partial<Record<Column, Guess<Column>>>;
  /** The column that each part of a store's export is read as, given its header. */
  fromStore?(role: StoreRole, title: string): Column | undefined;
}

type Answers = Mapping['columns'];

/** Whether nearly all cells pass a test. */
export const mostly =
  (test: (cell: string) => boolean) =>
  (cells: string[]): boolean =>
    cells.length > 0 && cells.filter(test).length >= cells.length * 0.8;

function documented<Column extends string>({ names }: Vocabulary<Column>): Map<string, Column> {
  const all = Object.keys(names) as Column[];
  // A column's own name comes last, to win over another's alias.
  const spellings = [
    ...all.toReversed().flatMap((column) => names[column].map((name) => [name, column] as const)),
    ...all.map((column) => [column, column] as const),
  ];
  return new Map(spellings.map(([name, column]) => [headerKey(name), column]));
}

const guessesIn = <Column extends string>({ guesses = {} }: Vocabulary<Column>): [Column, Guess<Column>][] =>
  Object.entries(guesses) as [Column, Guess<Column>][];

export function knownHeaders<Column extends string>(
  vocabulary: Vocabulary<Column>,
  answers: Answers = {},
): KnownHeaders {
  const columns = new Map<string, string>([
    ...guessesIn(vocabulary).flatMap(([column, { headers = [] }]) =>
      headers.map((name) => [headerKey(name), column] as const),
    ),
    ...Object.entries(answers).flatMap(([name, column]) => (column ? [[headerKey(name), column] as const] : [])),
    ...documented(vocabulary),
  ]);
  columns.delete('');
  return {
    columnOf: (title) => columns.get(headerKey(title)) ?? columns.get(headerKey(splitHeader(title).name)),
    examples: Object.keys(vocabulary.names).slice(0, 4),
  };
}

const lettersOf = (place: number): string =>
  (place < 26 ? '' : lettersOf(Math.floor(place / 26) - 1)) + String.fromCharCode(65 + (place % 26));

interface FileColumn {
  place: number;
  title: string;
  key: string;
  /** Its first filled cells. */
  cells: string[];
}

function columnsIn({ titles, rows }: Grid): FileColumn[] {
  const keys = new Set<string>();
  return titles.flatMap((title, place) => {
    const cells: string[] = [];
    for (const { values } of rows) if (values[place] && cells.push(values[place]) === SAMPLED_ROWS) break;
    if (!title && !cells.length) return [];
    const own = headerKey(title).slice(0, MAX_MAPPING_KEY / 2);
    // Only its place tells a column from another of the same header.
    const key = own && !keys.has(own) ? own : `${own}column${lettersOf(place).toLowerCase()}`;
    keys.add(key);
    return { place, title, key, cells };
  });
}

export interface Match<Column extends string> {
  places: Map<Column, number>;
  readings: ColumnReading[];
  problem?: Message;
}

/** `roles` are those of a store's export, by place. Nothing is guessed in one. */
export function matchColumns<Column extends string>(
  grid: Grid,
  vocabulary: Vocabulary<Column>,
  answers: Answers = {},
  roles?: readonly (StoreRole | undefined)[],
): Match<Column> {
  const all = columnsIn(grid);
  const open = new Set(all);
  const holders = new Map<Column, FileColumn>();
  const guessed = new Set<FileColumn>();
  const give = (column: Column | undefined, holder: FileColumn | undefined, isGuess = false): void => {
    if (!column || !holder || holders.has(column)) return;
    holders.set(column, holder);
    open.delete(holder);
    if (isGuess) guessed.add(holder);
  };

  const byKey = new Map(all.map((each) => [each.key, each]));
  for (const [header, meaning] of Object.entries(answers).toReversed()) {
    const holder = byKey.get(headerKey(header));
    if (!holder || !open.has(holder)) continue;
    if (meaning === null) open.delete(holder);
    // A mapping may name columns of another reader, or of a plugin that is off.
    else if (Object.hasOwn(vocabulary.names, meaning)) give(meaning as Column, holder);
  }

  const names = documented(vocabulary);
  const answered = new Set(holders.keys());
  let problem: Message | undefined;
  for (const each of open) {
    const role = roles?.[each.place];
    const column = roles ? role && vocabulary.fromStore?.(role, each.title) : names.get(headerKey(each.title));
    const other = column && !roles && !answered.has(column) ? holders.get(column) : undefined;
    if (other) problem ??= messages.duplicateColumns({ columns: [other.title, each.title] });
    give(column, each);
    // A header that says what it holds is not guessed to hold something else.
    if (column || roles) open.delete(each);
  }

  const guesses = guessesIn(vocabulary);
  const isWanted = (column: Column, { unless = [] }: Guess<Column>): boolean =>
    ![column, ...unless].some((each) => holders.has(each));
  const bare = new Map(all.map((each) => [each, headerKey(splitHeader(each.title).name)]));
  for (const [column, guess] of guesses) {
    if (!isWanted(column, guess)) continue;
    for (const name of [column, ...vocabulary.names[column], ...(guess.headers ?? [])].map(headerKey)) {
      const holder = [...open].find((each) => bare.get(each) === name && (guess.confirm?.(each.cells) ?? true));
      give(column, holder, true);
    }
  }
  for (const [column, guess] of guesses) {
    if (!guess.recognise || !isWanted(column, guess)) continue;
    const holder = [...open].find(
      ({ key, cells }) => !OF_SOMETHING_ELSE.test(key) && guess.recognise!(cells, (each) => holders.has(each)),
    );
    give(column, holder, true);
  }

  const meanings = new Map([...holders].map(([column, holder]) => [holder, column]));
  return {
    places: new Map([...holders].map(([column, { place }]) => [column, place])),
    readings: all.map((each) => ({
      key: each.key,
      header: each.title.slice(0, MAX_MAPPING_KEY) || lettersOf(each.place),
      sample: (each.cells[0] ?? '').slice(0, MAX_SAMPLE).replace(/[\s\p{Cc}]+/gu, ' '),
      meaning: meanings.get(each),
      guessed: guessed.has(each),
    })),
    problem,
  };
}
