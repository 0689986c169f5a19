// Sorts what the user chose into models, each with the files that it needs. No file is read whole.
import { CLOSED_EXTENSIONS } from './closed-formats';
import { chunksOf, type DeliveredFile, type SkippedFile } from './file-content';
import {
  acceptedExtensions,
  extensionOf,
  fileTooBig,
  formatOf,
  isAccepted,
  isLitter,
  MAX_FILES_PER_MODEL,
  modelsAmong,
  nameFromPath,
} from './files';
import type { Format } from './formats';
import { toMessage, type Message } from './message';
import { MAX_NAME_LENGTH } from './model';
import { CompanionSearch, layersAmong, mayBeLayer, type Companions } from './names/companions';
import { fold } from './text';
import type { UploadRules } from './upload-rules';
import { unpackZip } from './zip/open-zip';
import { rangesOf } from './zip/ranged-file';

/** A file with its path within what the user chose or dropped. */
export interface ChosenFile {
  path: string;
  file: Blob;
}

/** What is uploaded for one model. */
export interface ModelFiles {
  /** The model's own file first. */
  files: DeliveredFile[];
  /** Files that it may need, and that cannot be sent. */
  skipped: SkippedFile[];
}

export interface PlannedModel extends ModelFiles {
  name: string;
  /** Another model of this drop has the same name. */
  duplicate: boolean;
  /** The same model is in its folder in a better format. */
  spare: boolean;
}

export interface Plan {
  models: PlannedModel[];
  /** Paths of the files of a kind that is not supported. */
  unsupported: string[];
  /** Images, inner zips and other files that are too big or damaged. */
  skipped: SkippedFile[];
  /** Why a zip, or a model in one, could not be opened. */
  failures: Message[];
}

type Candidate = DeliveredFile & { reason?: Message };

const isZip = ({ path }: { path: string }): boolean => extensionOf(path) === 'zip';
const asSkipped = (files: Candidate[]): SkippedFile[] =>
  files.flatMap(({ path, reason }) => (reason ? { path, reason } : []));

/** Damage shows only once a file has been unpacked to its end. */
async function damageOf(file: DeliveredFile): Promise<Message | undefined> {
  const chunks = chunksOf(file);
  try {
    while (!(await chunks.next()).done);
    return undefined;
  } catch (error) {
    return toMessage(error);
  }
}

/** The files in a zip, and a reason on each that cannot be used. The zip is not sent, so its own size does not matter. */
async function unzip({ path, file }: ChosenFile, rules: UploadRules): Promise<Candidate[]> {
  try {
    const { files, skipped } = await unpackZip(path, rangesOf(file), rules);
    const candidates: Candidate[] = [];
    for (const each of files) {
      const reason = isAccepted(each.path, rules.formats) && (await damageOf(each));
      candidates.push(reason ? { path: each.path, file: new Blob(), reason } : each);
    }
    return [...candidates, ...skipped.map((each) => ({ ...each, file: new Blob() }))];
  } catch (error) {
    return [{ path, file: new Blob(), reason: toMessage(error) }];
  }
}

async function unzipAll(chosen: readonly ChosenFile[], rules: UploadRules): Promise<Candidate[]> {
  const { formats, maxFileBytes } = rules;
  const files: Candidate[] = chosen
    .filter((each) => !isZip(each))
    .map((each) =>
      // A model that is too big keeps its row, which then says so.
      each.file.size > maxFileBytes && !formatOf(each.path, formats)
        ? { path: each.path, file: new Blob(), reason: fileTooBig(each.path, each.file.size, maxFileBytes) }
        : each,
    );
  for (const zip of chosen.filter(isZip)) files.push(...(await unzip(zip, rules)));
  // A folder may hold a zip and what was unpacked from it.
  const byPath = Map.groupBy(files, ({ path }) => path);
  return [...byPath.values()].map(([first]) => first!);
}

/** The files of each model. A layer of another model gets none. */
async function assignFiles(
  modelFiles: Candidate[],
  others: Candidate[],
  formats: readonly Format[],
): Promise<Map<Candidate, Candidate[]>> {
  const layers = await layersAmong(modelFiles, formats);
  const entries = modelFiles.filter(({ path }) => !layers.has(path));
  const mayBeUsed = modelFiles.filter(({ path }) => mayBeLayer(path, formats));
  // A single model takes every file, in case the search by name misses one.
  if (entries.length === 1 && others.length + layers.size < MAX_FILES_PER_MODEL)
    return new Map([[entries[0]!, [...mayBeUsed.filter(({ path }) => layers.has(path)), ...others]]]);
  const paths = entries.map(({ path }) => path);
  const search = new CompanionSearch([...others, ...mayBeUsed], paths, formats);
  const found = new Map<Candidate, Companions<Candidate>>();
  for (const entry of entries) found.set(entry, await search.companionsOf(entry));
  const inUse = new Set([...found.values()].flatMap(({ named }) => named));
  return new Map(
    [...found].map(([entry, { named, standIns }]) => [
      entry,
      [...new Set([...named, ...standIns.filter((file) => !inUse.has(file))])],
    ]),
  );
}

export async function planUpload(chosen: readonly ChosenFile[], rules: UploadRules): Promise<Plan> {
  const { formats } = rules;
  const all = await unzipAll(
    chosen.filter(({ path }) => !isLitter(path)),
    rules,
  );
  const isSupported = (file: Candidate): boolean => isAccepted(file.path, formats) && !isZip(file);
  const others = all.filter((file) => isSupported(file) && !formatOf(file.path, formats));
  const sound = new Map(all.flatMap((file) => (file.reason ? [] : [[file.path, file] as const])));
  const entries = modelsAmong([...sound.keys()], formats).map(({ path }) => sound.get(path)!);
  const assigned = await assignFiles(entries, others, formats);

  const models: PlannedModel[] = [];
  const paths = [...assigned.keys()].map(({ path }) => path);
  for (const { path, spare } of modelsAmong(paths, formats)) {
    const entry = sound.get(path)!;
    const name = nameFromPath(path).slice(0, MAX_NAME_LENGTH);
    const companions = assigned.get(entry)!;
    models.push({
      name,
      files: [entry, ...companions.filter(({ reason }) => !reason)],
      skipped: asSkipped(companions),
      spare,
      duplicate: models.some((earlier) => fold(earlier.name) === fold(name)),
    });
  }
  // Beside good models, a zip within a zip is most often the artist's source files.
  const strayZips = all.filter(
    (file) => models.length && isZip(file) && !chosen.some(({ path }) => path === file.path),
  );
  const failed = all.filter((file) => (isZip(file) && !strayZips.includes(file)) || formatOf(file.path, formats));
  return {
    models,
    unsupported: all.filter((file) => !isSupported(file) && !(isZip(file) && file.reason)).map(({ path }) => path),
    skipped: asSkipped([...strayZips, ...others]),
    failures: asSkipped(failed).map(({ reason }) => reason),
  };
}

/** For a file picker's `accept`. A file of a closed format can be chosen too, since its refusal says what to do. */
export const acceptOf = (formats: readonly Format[]): string =>
  [...acceptedExtensions(formats), ...CLOSED_EXTENSIONS].map((extension) => `.${extension}`).join();

export const hasModelFile = (files: readonly ChosenFile[], formats: readonly Format[]): boolean =>
  files.some((file) => formatOf(file.path, formats) || isZip(file));

/** A model's files, and some that it lacked. One with the path of an earlier file takes its place. */
export function joinFiles<F extends DeliveredFile>(files: readonly F[], more: readonly F[]): F[] {
  return [...new Map([...files, ...more].map((file) => [file.path, file])).values()];
}
