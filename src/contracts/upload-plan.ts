// Sorts what the user chose into models, each with the files that it needs.
import type { Inflate } from 'fflate';
import {
  ACCEPTED_FORMATS,
  baseName,
  extensionOf,
  formatOf,
  isLitter,
  modelsAmong,
  nameFromPath,
  tooBig,
} from './files';
import { MAX_NAME_LENGTH } from './model';
import { fold } from './text';
import { openZip } from './zip';

/** A file with its path within what the user chose or dropped. */
export interface ChosenFile {
  path: string;
  file: Blob;
}

/** Called only when there is a zip. */
type LoadInflater = () => Promise<typeof Inflate>;

export interface PlannedModel {
  name: string;
  /** The model's own file first. */
  files: ChosenFile[];
  /** Another model of this drop has the same name. */
  duplicate: boolean;
  /** It lies beside the same model in a better format. */
  spare: boolean;
}

export interface Plan {
  models: PlannedModel[];
  /** Paths of the files that are of no use to any model. */
  skipped: string[];
  /** Why a zip could not be opened. */
  failures: string[];
}

const folderOf = (path: string): string[] => path.split('/').slice(0, -1);

function nearness(a: string, b: string): number {
  const first = folderOf(a);
  const second = folderOf(b);
  const differing = first.findIndex((step, at) => step !== second[at]);
  return differing < 0 ? first.length : differing;
}

/** Every format keeps the names of the files that it refers to as plain text, so a search finds them without parsing. */
async function referredTo(from: ChosenFile, candidates: readonly ChosenFile[]): Promise<ChosenFile[]> {
  if (!candidates.length) return [];
  const text = (await from.file.text()).toLowerCase();
  const named = candidates.filter(({ path }) => {
    // Accents are written in too many ways to match, so the longest plain stretch of the name stands for it.
    const stretches = baseName(path)
      .normalize('NFC')
      .toLowerCase()
      .replace(/\.[^.]+$/, '')
      .split(/[^\w-]+/);
    return text.includes(stretches.reduce((longest, stretch) => (stretch.length > longest.length ? stretch : longest)));
  });
  const hasNearerNamesake = ({ path }: ChosenFile): boolean =>
    named.some(
      (other) =>
        fold(baseName(other.path)) === fold(baseName(path)) &&
        nearness(from.path, other.path) > nearness(from.path, path),
    );
  return named.filter((file) => !hasNearerNamesake(file));
}

async function companionsOf(model: ChosenFile, candidates: readonly ChosenFile[]): Promise<ChosenFile[]> {
  const direct = await referredTo(model, candidates);
  const libraries = direct.filter(({ path }) => extensionOf(path) === 'mtl');
  return [
    ...new Set([direct, ...(await Promise.all(libraries.map((library) => referredTo(library, candidates))))].flat()),
  ];
}

/** A zip's files in its place. One that cannot be opened is a failure that stops nothing else. */
async function unpacked(
  chosen: readonly ChosenFile[],
  maxFileBytes: number,
  loadInflater: LoadInflater,
  failures: string[],
): Promise<ChosenFile[]> {
  const files = chosen.filter(({ path }) => extensionOf(path) !== 'zip');
  for (const { path, file } of chosen.filter((each) => !files.includes(each))) {
    try {
      if (file.size > maxFileBytes) throw new Error(tooBig(path, file.size, maxFileBytes));
      const entries = openZip(await loadInflater(), path, new Uint8Array(await file.arrayBuffer()), maxFileBytes);
      const contentOf = (name: string): BlobPart[] =>
        ACCEPTED_FORMATS.includes(extensionOf(name)) ? [entries.get(name)!() as Uint8Array<ArrayBuffer>] : [];
      files.push(...[...entries.keys()].map((name) => ({ path: name, file: new Blob(contentOf(name)) })));
    } catch (error) {
      failures.push((error as Error).message);
    }
  }
  return files;
}

export async function planUpload(
  chosen: readonly ChosenFile[],
  maxFileBytes: number,
  loadInflater: LoadInflater,
): Promise<Plan> {
  const failures: string[] = [];
  const files = await unpacked(
    chosen.filter(({ path }) => !isLitter(path)),
    maxFileBytes,
    loadInflater,
    failures,
  );
  const found = modelsAmong(files.map(({ path }) => path));
  const usable = ({ path }: ChosenFile): boolean =>
    ACCEPTED_FORMATS.includes(extensionOf(path)) && extensionOf(path) !== 'zip';
  const others = files.filter((file) => usable(file) && !formatOf(file.path));

  const heavy = ({ file }: ChosenFile): boolean => file.size > maxFileBytes;

  const models: PlannedModel[] = [];
  for (const { path, spare } of found) {
    const entry = files.find((file) => file.path === path)!;
    const name = nameFromPath(entry.path).slice(0, MAX_NAME_LENGTH);
    // A lone model takes every file, in case the search by name misses one, except those that could only stop it.
    const named = found.length > 1 || others.some(heavy) ? await companionsOf(entry, others) : others;
    const companions = found.length > 1 ? named : others.filter((file) => named.includes(file) || !heavy(file));
    models.push({
      name,
      files: [entry, ...companions],
      spare,
      duplicate: models.some((earlier) => fold(earlier.name) === fold(name)),
    });
  }
  const stray = (file: ChosenFile): boolean =>
    !usable(file) || (heavy(file) && !models.some((model) => model.files.includes(file)));
  return { models, failures, skipped: files.filter(stray).map(({ path }) => path) };
}
