import { posix } from 'node:path';
import { baseName, foreignTo, isLitter, modelsAmong, sharedSteps } from '../../contracts/files';
import { isAscii, isByteString, keepSecondBytes, NAME_PAGES } from '../../contracts/names/code-pages';
import { IMAGE_ENDING, keysOf } from '../../contracts/names/name-keys';
import type { FileSet } from './file-set';

/** In Shift JIS the bytes between these ranges are whole characters. */
const SHIFT_JIS_FIRST_BYTE = /[\x81-\x9f\xe0-\xfc]/;

const slashed = (path: string): string => path.trim().replaceAll('\\', '/');
const comparable = (path: string): string => path.normalize('NFC').toLowerCase();
/** `modelText` keeps the bytes of a name in a code page, one to a character. */
const isRaw = (reference: string): boolean => isByteString(reference) && !isAscii(reference);

/** A reference with its percent-encoding undone, and as written, with each way to tell its folders apart. */
function spellings(reference: string): string[] {
  const decoded = reference.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
  const raw = isRaw(reference) ? [keepSecondBytes(reference), keepSecondBytes(reference, SHIFT_JIS_FIRST_BYTE)] : [];
  // Percent signs that are not UTF-8 stand for the bytes of a code page, which `keysOf` compares.
  const isUtf8 = !decoded.includes('\ufffd');
  return [...new Set([...raw, ...(isUtf8 ? [decoded] : []), reference].map(slashed))];
}

/** The file that exists tells which code page it was. */
function inCodePages(reference: string): string[] {
  const pages = isRaw(reference) ? ['utf-8', ...NAME_PAGES] : [];
  return pages.map((page) => slashed(new TextDecoder(page).decode(Buffer.from(reference, 'latin1'))));
}

/** The file name in a reference, for messages. */
export const referencedName = (reference: string): string => baseName(spellings(reference)[0]!);

type IsSame = (a: string, b: string) => boolean;

const sameText: IsSame = (a, b) => comparable(a) === comparable(b);

/** Names recur in every search of a set, and their keys are slow to make. */
const knownKeys = new WeakMap<FileSet, Map<string, string[]>>();

function sameBytesIn(files: FileSet): IsSame {
  const known = knownKeys.getOrInsertComputed(files, () => new Map());
  const keys = (name: string): string[] => known.getOrInsertComputed(name, keysOf);
  return (a, b) => keys(a).some((key) => keys(b).includes(key));
}

/**
 * Resolves a reference leniently: exactly, or else by name in any folder, ignoring letter case, how accents are
 * composed and which code page the bytes were read in, or else as the same image in another format. Of several, the
 * one nearest the model wins. One in another model's folder counts only if the reference is exact.
 */
export async function findReference(
  files: FileSet,
  from: string,
  reference: string,
  except: ReadonlySet<string> = new Set(),
): Promise<string | undefined> {
  const folder = posix.dirname(from.replaceAll('\\', '/'));
  for (const spelling of [...spellings(reference), ...inCodePages(reference)]) {
    const exact = posix.join(folder, spelling);
    if (!except.has(exact) && (await files.has(exact))) return exact;
  }

  const all = await files.list();
  const isForeign = foreignTo(
    from,
    modelsAmong(all, files.formats).map(({ path }) => path),
  );
  const candidates = all
    .filter((path) => !isLitter(path) && !except.has(path))
    .map((path) => ({ path, steps: slashed(path).split('/').toReversed() }));
  const home = comparable(folder).split('/');
  const sameBytes = sameBytesIn(files);
  const searches = [
    ...spellings(reference).map((spelling) => ({ spelling, isSame: sameBytes })),
    ...inCodePages(reference).map((spelling) => ({ spelling, isSame: sameText })),
  ];
  for (const nameOf of [(name: string) => name, (name: string) => name.replace(IMAGE_ENDING, '.image')]) {
    for (const { spelling, isSame } of searches) {
      const wanted = spelling.split('/').toReversed();
      const ranked = candidates
        .filter(({ path, steps }) => isSame(nameOf(steps[0]!), nameOf(wanted[0]!)) && !isForeign(path))
        .map(({ path, steps }) => ({
          path,
          near: sharedSteps(comparable(path).split('/'), home),
          alike: [...steps, ''].findIndex((step, at) => at > 0 && !(step && isSame(step, wanted[at] ?? ''))),
          // Folding the case of bytes can make two characters one, so the very same name comes first.
          same: Number(steps[0] === wanted[0]),
          depth: steps.length,
        }))
        .toSorted(
          (a, b) =>
            b.near - a.near || b.alike - a.alike || a.depth - b.depth || b.same - a.same || (a.path < b.path ? -1 : 1),
        );
      if (ranked[0]) return ranked[0].path;
    }
  }
  return undefined;
}
