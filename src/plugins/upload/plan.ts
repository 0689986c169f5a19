// Sorts what the user chose into models, each with the files that it needs.
import {
  ACCEPTED_FORMATS,
  baseName,
  extensionOf,
  formatOf,
  isLitter,
  MODEL_FORMATS,
  nameFromPath,
} from '../../contracts/files';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { fold } from '../../contracts/text';
import type { ChosenFile } from '../../services';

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
}

const withoutEnding = (path: string): string => fold(path.replace(/\.[^./]+$/, ''));
const folderOf = (path: string): string[] => path.split('/').slice(0, -1);

function nearness(a: string, b: string): number {
  const [first, second] = [folderOf(a), folderOf(b)];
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

export async function planUpload(chosen: readonly ChosenFile[]): Promise<Plan> {
  const files = chosen.filter(({ path }) => !isLitter(path));
  const rank = ({ path }: ChosenFile): number => MODEL_FORMATS.indexOf(formatOf(path)!);
  const entries = files
    .filter(({ path }) => formatOf(path))
    .toSorted((a, b) => withoutEnding(a.path).localeCompare(withoutEnding(b.path)) || rank(a) - rank(b));
  const others = files.filter(({ path }) => !formatOf(path) && ACCEPTED_FORMATS.includes(extensionOf(path)));

  const models: PlannedModel[] = [];
  for (const entry of entries) {
    const name = nameFromPath(entry.path).slice(0, MAX_NAME_LENGTH);
    const namesakes = models.filter((earlier) => fold(earlier.name) === fold(name));
    models.push({
      name,
      files: [entry, ...(entries.length > 1 ? await companionsOf(entry, others) : others)],
      duplicate: namesakes.length > 0,
      spare: namesakes.some((earlier) => withoutEnding(earlier.files[0]!.path) === withoutEnding(entry.path)),
    });
  }
  return {
    models,
    skipped: files.filter((file) => !entries.includes(file) && !others.includes(file)).map(({ path }) => path),
  };
}
