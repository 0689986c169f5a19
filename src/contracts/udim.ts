// UDIM: a large texture cut into images, one for each square of UV space, which their names number.

/** A square of UV space, counted from zero, with v up. */
export interface Tile {
  u: number;
  v: number;
}

export const TILES_ACROSS = 10;
export const MAX_TILES = 100;

/** Mari's number, Mudbox's and ZBrush's pair, and the placeholders that tools write for them. */
const TILE_MARK =
  /(?<=^|[._ -])(?<number>1(?:0\d\d|100))(?=[._ -])|(?<![a-z])(?<u>u)(?<column>\d|10)_(?<v>v)(?<row>\d\d?)(?!\d)|(?:<|%3C|\{)(?:udim|uvtile)(?:>|%3E|\})|%\(udim\)d|\$udim|u<u>_v<v>/gi;

export const tileNumber = ({ u, v }: Tile): number => 1001 + u + v * TILES_ACROSS;

export interface TileNames {
  /** The tile that the name is of. A name with a placeholder stands for all. */
  own?: Tile;
  /** The name without its number. */
  before: string;
  after: string;
  of(tile: Tile): string;
}

/** The names of the other tiles, if the file name in `reference` is numbered as a tile. */
export function tileNames(reference: string): TileNames | undefined {
  const start = reference.search(/[^/\\]*$/);
  const marks = [...reference.slice(start).matchAll(TILE_MARK)];
  // Beside another mark, 1024 is the image's size.
  const match = marks.findLast(([mark]) => mark !== '1024') ?? marks.at(-1);
  if (!match) return undefined;
  const before = reference.slice(0, start + match.index);
  const after = reference.slice(before.length + match[0].length);
  const { number, column, row, u = 'u', v = 'v' } = match.groups!;
  if (number ?? /udim/i.test(match[0])) {
    const at = Number(number) - 1001;
    if (at < 0) return undefined;
    const own = number ? { u: at % TILES_ACROSS, v: Math.floor(at / TILES_ACROSS) } : undefined;
    return { own, before, after, of: (tile) => before + tileNumber(tile) + after };
  }
  // ZBrush counts from zero, and Mudbox from one.
  const first = column === '0' || row === '0' || match[0].includes('<u>') ? 0 : 1;
  const own = column ? { u: Number(column) - first, v: Number(row) - first } : undefined;
  return { own, before, after, of: (tile) => `${before}${u}${tile.u + first}_${v}${tile.v + first}${after}` };
}

/** The same for every tile of one texture. */
export function tileSetOf(name: string): string | undefined {
  const names = tileNames(name);
  return names && `${names.before}*${names.after.replace(/\.[^.]*$/, '')}`;
}
