import type { Message } from './message';
import { fileMessages } from './messages';

export const DEFAULT_MAX_FILE_BYTES = 50_000_000;
export const MAX_FILES_PER_MODEL = 500;

/** The best first: of one model in several formats, the first is the one to convert. */
export const MODEL_FORMATS = ['glb', 'gltf', 'fbx', 'obj', '3dm', 'stl'] as const;
export type ModelFormat = (typeof MODEL_FORMATS)[number];

/** Files that a model may refer to. */
const COMPANION_FORMATS = [
  'bin',
  'mtl',
  'png',
  'jpg',
  'jpeg',
  'webp',
  'avif',
  'ktx2',
  'tga',
  'tif',
  'tiff',
  'bmp',
  'gif',
];
export const ACCEPTED_FORMATS: readonly string[] = [...MODEL_FORMATS, ...COMPANION_FORMATS, 'zip'];

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export function extensionOf(path: string): string {
  return /\.([^.]+)$/.exec(baseName(path))?.[1]?.toLowerCase() ?? '';
}

export function formatOf(path: string): ModelFormat | undefined {
  return MODEL_FORMATS.find((format) => format === extensionOf(path));
}

/** Metadata files of Finder and Explorer. Some carry a model's name and extension. */
export function isLitter(path: string): boolean {
  return /(^|[\\/])(__MACOSX[\\/]|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i.test(path);
}

/** The model files among some paths, in order. A `spare` is in the same folder in a better format too. */
export function modelsAmong(paths: readonly string[]): { path: string; spare: boolean }[] {
  const models = paths.flatMap((path) => {
    const format = formatOf(path);
    return format && !isLitter(path)
      ? [{ path, stem: path.slice(0, -format.length).toLowerCase(), rank: MODEL_FORMATS.indexOf(format) }]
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

export function fileTooBig(path: string, bytes: number, limit: number): Message {
  return fileMessages.tooBig({ file: baseName(path), bytes, limit });
}

export const folderOf = (path: string): string[] => path.split('/').slice(0, -1);

/** How many leading steps two lists share. */
export function sharedSteps(a: readonly string[], b: readonly string[]): number {
  const differing = a.findIndex((step, at) => step !== b[at]);
  return differing < 0 ? a.length : differing;
}

/** Tells the files that lie nearer to another model among `paths` than to the file `from`, or beside only that model. */
export function foreignTo(from: string, paths: readonly string[]): (path: string) => boolean {
  const home = folderOf(from);
  const others = paths
    .filter((path) => formatOf(path) && !isLitter(path))
    .map((path) => ({ name: nameFromPath(path), folder: folderOf(path) }));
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
