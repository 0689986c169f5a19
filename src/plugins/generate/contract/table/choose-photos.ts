// A product's photo and its sizes' own, from what the table names, what fits by name, and what the user answered.
import { bestOf, type Fit } from './match-photos';
import type { PhotoFinder } from './named-photos';
import type { SizedRow } from './size-rows';

export interface Photos {
  photo?: string;
  /** The row whose own photo that is, where none fits the whole product. */
  ofRow?: number;
  /** Where several fit. */
  candidates: string[];
  /** For each row, its own photos. More than one leaves it without. */
  own: string[][];
  /** The rows that name a photo of their own that was not given. */
  lost?: number[];
}

export interface Evidence {
  fits: Fit[];
  find: PhotoFinder;
  answer?: string;
  /** The store's product has other colours, so its gallery may show any of them. */
  hasOtherColours: boolean;
}

const pathsOf = (fits: Fit[]): string[] => fits.map(({ path }) => path);

function settle(general: string[], own: string[][], answer?: string): Photos {
  const fitting = general.length ? general : (own.find(({ length }) => length) ?? []);
  const photo = answer ?? (fitting.length === 1 ? fitting[0] : undefined);
  return {
    photo,
    ...(photo && !general.length && own.includes(fitting) && { ofRow: own.indexOf(fitting) }),
    candidates: photo ? [] : fitting,
    own: own.map((paths) => (paths === fitting || paths.includes(photo!) || own.length === 1 ? [] : paths)),
  };
}

function byNames(rows: SizedRow[], { fits, answer }: Evidence): Photos {
  if (rows.length === 1) {
    const ofSize = fits.filter(({ row }) => row !== undefined);
    return ofSize.length ? settle([], [pathsOf(bestOf(ofSize))], answer) : settle(pathsOf(bestOf(fits)), [[]], answer);
  }
  // Who chose the first of one size's photos means the first of each.
  const suffix = fits.find(({ path }) => path === answer)?.suffix;
  const own = rows.map((_, at) => {
    const best = bestOf(fits.filter(({ row }) => row === at));
    const alike = best.filter((fit) => fit.suffix === suffix);
    return pathsOf(alike.length ? alike : best);
  });
  return settle(pathsOf(bestOf(fits.filter(({ row }) => row === undefined))), own, answer);
}

/** The cell that most rows have, or the first of such. */
function commonest(cells: string[]): string {
  const counts = new Map<string, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1])[0]?.[0] ?? '';
}

export function choosePhotos(rows: SizedRow[], evidence: Evidence): Photos {
  const { find, answer, hasOtherColours } = evidence;
  const named = rows.map(({ cells, ofStore }) => (hasOtherColours && ofStore?.gallery ? '' : cells.photo));
  const main = commonest(named.filter(Boolean));
  const general = main ? find(main) : [];
  const own = named.map((cell) => (cell && cell !== main ? find(cell) : []));
  // A store renames the files that it is given, so its addresses may match none.
  const isAddress = /^https?:/i.test(main);
  const lost = named.flatMap((cell, at) => (cell && cell !== main && !own[at]!.length ? at : []));
  if (general.length || (main && !isAddress && answer)) return { ...settle(general, own, answer), lost };
  if (main && !isAddress) return { candidates: [], own };
  const guessed = byNames(rows, evidence);
  if (guessed.photo || guessed.candidates.length) return guessed;
  const gallery = [...new Set(rows[0]!.ofStore?.gallery?.flatMap(find))];
  return gallery.length === 1 && hasOtherColours ? guessed : settle(gallery, own);
}
