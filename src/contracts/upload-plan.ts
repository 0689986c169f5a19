// Sorts what the user chose into models, each with the files that it needs.
import {
  baseName,
  extensionOf,
  fileTooBig,
  folderOf,
  foreignTo,
  formatOf,
  isAccepted,
  isLitter,
  modelsAmong,
  nameFromPath,
  sharedSteps,
} from './files';
import type { Format } from './formats';
import { MessageError, toMessage, type Message } from './message';
import { MAX_NAME_LENGTH } from './model';
import { fold } from './text';
import type { UploadRules } from './upload-rules';
import { openZip } from './zip/open-zip';

/** A file with its path within what the user chose or dropped. */
export interface ChosenFile {
  path: string;
  file: Blob;
}

export interface PlannedModel {
  name: string;
  /** The model's own file first. */
  files: ChosenFile[];
  /** Another model of this drop has the same name. */
  duplicate: boolean;
  /** The same model is in its folder in a better format. */
  spare: boolean;
}

export interface Plan {
  models: PlannedModel[];
  /** Paths of the files that are of no use to any model. */
  skipped: string[];
  /** Why a zip could not be opened. */
  failures: Message[];
}

const isZip = ({ path }: ChosenFile): boolean => extensionOf(path) === 'zip';
/** How many leading folders two paths share. */
const sharedDepth = (a: string, b: string): number => sharedSteps(folderOf(a), folderOf(b));

/** The way from one file's folder to another file. */
const wayTo = (from: string, to: string): string =>
  '../'.repeat(folderOf(from).length - sharedDepth(from, to)) + to.split('/').slice(sharedDepth(from, to)).join('/');

/** Every format keeps the names of the files that it refers to as plain text, so a search finds them without parsing. */
async function referredTo(
  from: ChosenFile,
  candidates: readonly ChosenFile[],
  isForeign: (path: string) => boolean,
): Promise<ChosenFile[]> {
  if (!candidates.length) return [];
  const text = (await from.file.text()).toLowerCase();
  const named = candidates.filter(({ path }) => {
    // Accents are encoded in too many ways to match, so search for the longest ASCII run in the name.
    const runs = baseName(path)
      .normalize('NFC')
      .toLowerCase()
      .replace(/\.[^.]+$/, '')
      .split(/[^\w-]+/);
    return text.includes(runs.reduce((longest, run) => (run.length > longest.length ? run : longest)));
  });
  const hasCloserMatch = ({ path }: ChosenFile): boolean =>
    named.some(
      (other) =>
        fold(baseName(other.path)) === fold(baseName(path)) &&
        sharedDepth(from.path, other.path) > sharedDepth(from.path, path),
    );
  const isExact = ({ path }: ChosenFile): boolean => {
    const way = wayTo(from.path, path).toLowerCase();
    return [way, way.replaceAll('/', '\\'), encodeURI(way).toLowerCase()].some((spelling) => text.includes(spelling));
  };
  return named.filter((file) => !hasCloserMatch(file) && (!isForeign(file.path) || isExact(file)));
}

/** The files among `candidates` that a model names. `models` are the paths of all the models that came with it. */
export async function companionsOf(
  model: ChosenFile,
  candidates: readonly ChosenFile[],
  models: string[],
): Promise<ChosenFile[]> {
  const isForeign = foreignTo(model.path, models);
  const direct = await referredTo(model, candidates, isForeign);
  const libraries = direct.filter(({ path }) => extensionOf(path) === 'mtl');
  return [
    ...new Set(
      [direct, ...(await Promise.all(libraries.map((library) => referredTo(library, candidates, isForeign))))].flat(),
    ),
  ];
}

/** The files in a zip. Those of an unsupported format are listed, but left empty. */
async function unzip({ path, file }: ChosenFile, rules: UploadRules): Promise<ChosenFile[]> {
  const { formats, maxFileBytes } = rules;
  if (file.size > maxFileBytes) throw new MessageError(fileTooBig(path, file.size, maxFileBytes));
  const files: ChosenFile[] = [];
  for (const [name, read] of await openZip(path, new Uint8Array(await file.arrayBuffer()), rules))
    files.push({ path: name, file: new Blob(isAccepted(name, formats) ? [await read()] : []) });
  return files;
}

/** Replaces each zip with its files. A zip that cannot be opened stops no other. */
async function unzipAll(
  chosen: readonly ChosenFile[],
  rules: UploadRules,
): Promise<{ files: ChosenFile[]; failures: Message[] }> {
  const files = chosen.filter((file) => !isZip(file));
  const failures: Message[] = [];
  for (const zip of chosen.filter(isZip)) {
    try {
      files.push(...(await unzip(zip, rules)));
    } catch (error) {
      failures.push(toMessage(error));
    }
  }
  return { files, failures };
}

export async function planUpload(chosen: readonly ChosenFile[], rules: UploadRules): Promise<Plan> {
  const { formats, maxFileBytes } = rules;
  const { files, failures } = await unzipAll(
    chosen.filter(({ path }) => !isLitter(path)),
    rules,
  );
  const found = modelsAmong(
    files.map(({ path }) => path),
    formats,
  );
  const usable = (file: ChosenFile): boolean => isAccepted(file.path, formats) && !isZip(file);
  const others = files.filter((file) => usable(file) && !formatOf(file.path, formats));

  const oversized = ({ file }: ChosenFile): boolean => file.size > maxFileBytes;

  const models: PlannedModel[] = [];
  for (const { path, spare } of found) {
    const entry = files.find((file) => file.path === path)!;
    const name = nameFromPath(entry.path).slice(0, MAX_NAME_LENGTH);
    // A single model takes every file, in case the search by name misses one. It skips oversized files that it does not name.
    const named =
      found.length > 1 || others.some(oversized)
        ? await companionsOf(
            entry,
            others,
            found.map((model) => model.path),
          )
        : others;
    const companions = found.length > 1 ? named : others.filter((file) => named.includes(file) || !oversized(file));
    models.push({
      name,
      files: [entry, ...companions],
      spare,
      duplicate: models.some((earlier) => fold(earlier.name) === fold(name)),
    });
  }
  const unused = (file: ChosenFile): boolean =>
    !usable(file) || (oversized(file) && !models.some((model) => model.files.includes(file)));
  return { models, failures, skipped: files.filter(unused).map(({ path }) => path) };
}

export const hasModelFile = (files: readonly ChosenFile[], formats: readonly Format[]): boolean =>
  files.some((file) => formatOf(file.path, formats) || isZip(file));

/** A model's files, and some that it lacked. One with the path of an earlier file takes its place. */
export function joinFiles(files: readonly ChosenFile[], more: readonly ChosenFile[]): ChosenFile[] {
  return [...new Map([...files, ...more].map((file) => [file.path, file])).values()];
}
