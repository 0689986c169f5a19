// The photos that a table names in its cells, by path or by address.
import { baseName } from '../../../../contracts/files';
import { fold } from '../../../../contracts/text';
import { isPhoto } from '../generation';

export type PhotoFinder = (cell: string) => string[];

export const pathKey = (path: string): string =>
  `/${path
    .normalize()
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')}`;

/** What Shopify and WordPress add to the name of a file that they store: an id, a size, or "scaled". */
const STORE_SUFFIX = / (?:[\da-f]{8}(?: [\da-f]{4}){3} [\da-f]{12}|\d{3,4}x\d{3,4}|scaled)$/;

const stemKey = (path: string): string =>
  fold(isPhoto(path) ? baseName(path).replace(/\.\w+$/, '') : baseName(path)).replace(/[-_\s]+/g, ' ');

function pathIn(address: string): string {
  const path = address.replace(/[?#].*/s, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Finds the photos that a cell may mean: by their path, else their file name, else that name without its ending. */
export function photoFinder(paths: readonly string[]): PhotoFinder {
  const byStem = new Map<string, string[]>();
  const byPath = new Map<string, string[]>();
  const byEnd = new Map<string, string[]>();
  const add = (index: Map<string, string[]>, key: string, path: string): unknown =>
    index.get(key)?.push(path) ?? index.set(key, [path]);
  /** The longest first: /a/b.jpg, /b.jpg. */
  const endsOf = (path: string): string[] => {
    const steps = pathKey(path).split('/').slice(1).slice(-20);
    return steps.map((_, at) => `/${steps.slice(at).join('/')}`);
  };
  for (const path of paths) {
    add(byStem, stemKey(path), path);
    add(byPath, pathKey(path), path);
    for (const end of endsOf(path)) add(byEnd, end, path);
  }

  const find: PhotoFinder = (cell) => {
    const isAddress = /^https?:/i.test(cell);
    const wanted = isAddress ? pathIn(cell) : cell;
    const ends = endsOf(wanted);
    return (
      byPath.get(pathKey(wanted)) ??
      byEnd.get(pathKey(wanted)) ??
      ends.map((end) => byPath.get(end)).find(Boolean) ??
      byEnd.get(ends.at(-1)!) ??
      byStem.get(stemKey(wanted)) ??
      (isAddress ? byStem.get(stemKey(wanted).replace(STORE_SUFFIX, '')) : undefined) ??
      []
    );
  };
  // Of a list, the first is the main one.
  return (cell) => {
    const [first = '', second] = cell.split(/(?<=\.\w{3,4}(?:\?\S{0,100}?)?) ?[,;|\n]\s*/);
    return second ? find(first) : find(cell);
  };
}
