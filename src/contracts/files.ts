import { namesOf, type Format } from './formats';
import type { Message } from './message';
import { fileMessages } from './messages';

/** The limit for one file on the BASIC plan, and on any plan for what the server reads whole, such as a photo. */
export const SMALL_FILE_BYTES = 50_000_000;
/** The limit for a model's file on other plans, and on the command line. */
export const LARGE_FILE_BYTES = 500_000_000;
export const MAX_FILES_PER_MODEL = 500;

const NAMES_SHOWN = 3;
const IMAGE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp', 'avif', 'ktx2', 'tga', 'tif', 'tiff', 'bmp', 'gif'];

/** Of models, the files that they may refer to, and zips. */
export function acceptedExtensions(formats: readonly Format[]): string[] {
  const own = formats.flatMap(({ extensions, companions = [] }) => [...extensions, ...companions]);
  return [...new Set([...own, ...IMAGE_EXTENSIONS, 'zip'])];
}

export const isAccepted = (path: string, formats: readonly Format[]): boolean =>
  acceptedExtensions(formats).includes(extensionOf(path));

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** The names of the first few files, for a message. */
export const listNames = (paths: readonly string[]): string =>
  paths.slice(0, NAMES_SHOWN).map(baseName).join(', ') + (paths.length > NAMES_SHOWN ? ', …' : '');

export function extensionOf(path: string): string {
  return /\.([^.]+)$/.exec(baseName(path))?.[1]?.toLowerCase() ?? '';
}

export const withoutExtension = (name: string): string => name.replace(/\.[^.]*$/, '');

export function formatOf<F extends Format>(path: string, formats: readonly F[]): F | undefined {
  const extension = extensionOf(path);
  return formats.find(({ extensions }) => extensions.includes(extension));
}

/** Metadata files of Finder and Explorer. Some carry a model's name and extension. */
export function isLitter(path: string): boolean {
  return /(^|[\\/])(__MACOSX[\\/]|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i.test(path);
}

/** The model files among some paths, in order. A `spare` is in the same folder in a better format too. */
export function modelsAmong(paths: readonly string[], formats: readonly Format[]): { path: string; spare: boolean }[] {
  const ranked = formats.flatMap(({ extensions }) => extensions);
  const models = paths.flatMap((path) => {
    const rank = ranked.indexOf(extensionOf(path));
    return rank >= 0 && !isLitter(path)
      ? [{ path, stem: path.slice(0, path.lastIndexOf('.')).toLowerCase(), rank }]
      : [];
  });
  const sorted = models.toSorted((a, b) => a.stem.localeCompare(b.stem, 'en', { numeric: true }) || a.rank - b.rank);
  return sorted.map(({ path, stem }, at) => ({ path, spare: sorted[at - 1]?.stem === stem }));
}

/** A model's default name: its file's, or its folder's if an exporter called the file `scene` or `model`. */
export function nameFromPath(path: string): string {
  const [file = '', folder] = path.normalize('NFC').split(/[\\/]/).toReversed();
  const stem = file.replace(/\.[^.]+$/, '');
  const name = folder && /^(scene|model|untitled)$/i.test(stem) ? folder : stem;
  return name.replace(/[_\s]+/g, ' ').trim() || file;
}

export const acceptedFormats = (formats: readonly Format[]): Message =>
  fileMessages.acceptedFormats({ names: namesOf(formats) });

export function fileTooBig(path: string, bytes: number, limit: number): Message {
  return fileMessages.tooBig({ file: baseName(path), bytes, limit });
}

export const folderOf = (path: string): string[] => path.split('/').slice(0, -1);

/** How many leading steps two lists share. */
export function sharedSteps(a: readonly string[], b: readonly string[]): number {
  const differing = a.findIndex((step, at) => step !== b[at]);
  return differing < 0 ? a.length : differing;
}

/** Tells the files that lie nearer to another of the `models` than to the file `from`, or beside only that model. */
export function foreignTo(from: string, models: readonly string[]): (path: string) => boolean {
  const home = folderOf(from);
  const others = models.map((path) => ({ name: nameFromPath(path), folder: folderOf(path) }));
  return (path) => {
    const folder = folderOf(path);
    const near = sharedSteps(folder, home);
    const isAbove = near === folder.length && near < home.length;
    return others.some((other) => {
      const shared = sharedSteps(folder, other.folder);
      return (
        shared > near ||
        (isAbove && shared === other.folder.length && shared === near && other.name !== nameFromPath(from))
      );
    });
  };
}
