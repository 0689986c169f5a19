export const DEFAULT_MAX_FILE_BYTES = 50_000_000;
export const MAX_FILES_PER_MODEL = 500;

export const MODEL_FORMATS = ['glb', 'gltf'] as const;
export type ModelFormat = (typeof MODEL_FORMATS)[number];

/** Files that a model may refer to. */
const COMPANION_FORMATS = ['bin', 'png', 'jpg', 'jpeg', 'webp', 'avif', 'ktx2'];
export const ACCEPTED_FORMATS: readonly string[] = [...MODEL_FORMATS, ...COMPANION_FORMATS];

export const NO_MODEL = 'Sorry, we only accept GLB or glTF models';

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export function extensionOf(path: string): string {
  return /\.([^.]+)$/.exec(baseName(path))?.[1]?.toLowerCase() ?? '';
}

export function formatOf(path: string): ModelFormat | undefined {
  return MODEL_FORMATS.find((format) => format === extensionOf(path));
}

/** What Finder and Explorer leave in folders, some of it under a model's own name. */
export function isLitter(path: string): boolean {
  return /(^|[\\/])(__MACOSX[\\/]|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i.test(path);
}

/** A model's first name: its file's, or its folder's where an exporter called the file `scene` or `model`. */
export function nameFromPath(path: string): string {
  const [file = '', folder] = path.normalize('NFC').split(/[\\/]/).toReversed();
  const stem = file.replace(/\.[^.]+$/, '');
  const name = folder && /^(scene|model|untitled)$/i.test(stem) ? folder : stem;
  return name.replace(/[_\s]+/g, ' ').trim() || file;
}

export function tooBig(path: string, bytes: number, limit: number): string {
  const count = (value: number): string => value.toLocaleString('en');
  return `${baseName(path)}: File is too big. It has ${count(bytes)} bytes, and the limit is ${count(limit)}.`;
}
