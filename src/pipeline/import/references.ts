import { posix } from 'node:path';
import { baseName, foreignTo, isLitter, modelsAmong, sharedSteps } from '../../contracts/files';
import { CODE_PAGES } from '../../contracts/text';
import type { FileSet } from './file-set';

const IMAGE_ENDING = /\.(png|jpe?g|webp|avif|ktx2|tga|tiff?|bmp|gif|dds|psd|exr)$/;

const slashed = (path: string): string => path.replaceAll('\\', '/');
const comparable = (path: string): string => slashed(path).normalize('NFC').toLowerCase();

/** A reference with its percent-encoding undone, as written, and in each code page. */
function spellings(reference: string): string[] {
  const decoded = reference.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
  // `modelText` keeps the bytes of a name in a code page, so the file that exists tells which one it was.
  const inCodePages =
    /^[^\u0100-\uffff]*$/.test(reference) && /[\x80-\xff]/.test(reference)
      ? ['utf-8', ...CODE_PAGES].map((page) =>
          new TextDecoder(page).decode(Buffer.from(reference, 'latin1'), { stream: true }),
        )
      : [];
  return [...new Set([decoded, reference, ...inCodePages])].map((spelling) => slashed(spelling.trim()));
}

/** The file name in a reference, for messages. */
export const referencedName = (reference: string): string => baseName(spellings(reference)[0]!);

/**
 * Resolves a reference leniently: exactly, or else by name in any folder, ignoring letter case and
 * how accents are composed, or else as the same image in another format. Of several, the one nearest the model wins.
 * One in another model's folder counts only if the reference is exact.
 */
export async function findReference(files: FileSet, from: string, reference: string): Promise<string | undefined> {
  const folder = posix.dirname(slashed(from));
  for (const spelling of spellings(reference)) {
    const exact = posix.join(folder, spelling);
    if (await files.has(exact)) return exact;
  }

  const all = await files.list();
  const isForeign = foreignTo(
    from,
    modelsAmong(all, files.formats).map(({ path }) => path),
  );
  const candidates = all
    .filter((path) => !isLitter(path))
    .map((path) => ({ path, steps: comparable(path).split('/') }));
  const home = comparable(folder).split('/');
  for (const nameOf of [(name: string) => name, (name: string) => name.replace(IMAGE_ENDING, '.image')]) {
    for (const wanted of spellings(reference).map((spelling) => comparable(spelling).split('/'))) {
      const ranked = candidates
        .filter(({ path, steps }) => nameOf(steps.at(-1)!) === nameOf(wanted.at(-1)!) && !isForeign(path))
        .map(({ path, steps }) => ({
          path,
          near: sharedSteps(steps, home),
          alike: sharedSteps(steps.toReversed().slice(1), wanted.toReversed().slice(1)),
          depth: steps.length,
        }))
        .toSorted((a, b) => b.near - a.near || b.alike - a.alike || a.depth - b.depth || (a.path < b.path ? -1 : 1));
      if (ranked[0]) return ranked[0].path;
    }
  }
  return undefined;
}
