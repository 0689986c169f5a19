import { stat } from 'node:fs/promises';
import { posix, resolve, sep } from 'node:path';
import { exportAdviceAmong } from '../contracts/closed-formats';
import { extensionOf, formatOf, isAccepted } from '../contracts/files';
import type { Format } from '../contracts/formats';
import { fileMessages } from '../contracts/messages';
import { rangesOf } from '../contracts/zip/ranged-file';
import { listedFiles, modelsIn, withZips, type FileSet } from '../pipeline/import/file-set';
import { refusalMessages } from '../pipeline/messages';
import { folderWithoutModel, Refusal, unsupportedFile, zipWithoutModel } from '../pipeline/refusal';
import { localFiles, MAX_FILE_BYTES, type LocalFiles } from './local-files';

export interface Input {
  files: FileSet;
  path: string;
}

export interface Inputs {
  models: Input[];
  /** A line for each file that was skipped. */
  notices: string[];
  failures: Error[];
}

const isZip = (path: string): boolean => extensionOf(path) === 'zip';

/** The models in the files, folders and zips on the command line. One that cannot be opened stops no other. */
export async function findInputs(names: string[], formats: readonly Format[]): Promise<Inputs> {
  const paths = [...new Set(names.map((name) => resolve(name).replaceAll(sep, '/')))];
  const inputs: Inputs = { models: [], notices: [], failures: [] };
  const attempt = (work: Promise<void>): Promise<unknown> => work.catch((error: Error) => inputs.failures.push(error));
  const otherFiles: string[] = [];
  // Beside a model, these are only left out.
  const leftOut: string[] = [];
  const emptyZips: Refusal[] = [];
  const keepAside = (refusal?: Refusal): void => void (refusal && emptyZips.push(refusal));

  async function addAll(files: FileSet): Promise<number> {
    const found = await modelsIn(files);
    for (const { path, spare } of found) {
      if (spare) inputs.notices.push(`Skipped ${posix.basename(path)}, which is there in a better format too.`);
      else inputs.models.push({ files, path });
    }
    return found.length;
  }

  /** Returns why it has no model, if it has none. */
  async function addZip(zip: string, disk: LocalFiles): Promise<Refusal | undefined> {
    // Only the zip itself: what is in it may not refer to the disk around it.
    const files = await withZips(listedFiles(new Map(), formats), [zip], MAX_FILE_BYTES, {
      open: async () => rangesOf(await disk.blob(zip)),
    });
    for (const { path, reason } of files.skipped)
      if (formatOf(path, formats)) inputs.failures.push(new Refusal(reason));
      else inputs.notices.push(fileMessages.skipped({ reason }).message);
    return (await addAll(files)) ? undefined : zipWithoutModel(zip, files.held, formats);
  }

  async function addFolder(folder: string): Promise<void> {
    const files = localFiles(folder, formats);
    const all = await files.list();
    if (!(await addAll(files)) && !all.some(isZip)) throw folderWithoutModel(folder, all, formats);
    for (const zip of all.filter(isZip)) await attempt(addZip(zip, files).then(keepAside));
    leftOut.push(...all.filter((path) => !isAccepted(path, formats)));
  }

  async function add(path: string): Promise<void> {
    const entry = await stat(path).catch(() => undefined);
    if (!entry) throw new Refusal(refusalMessages.notFound({ file: posix.basename(path) }));
    const around = localFiles(posix.dirname(path), formats, paths);
    if (entry.isDirectory()) await addFolder(path);
    else if (isZip(path)) keepAside(await addZip(path, around));
    else if (formatOf(path, formats)) inputs.models.push({ files: around, path });
    else otherFiles.push(path);
  }

  for (const path of paths) await attempt(add(path));
  if (inputs.models.length)
    inputs.notices.push(
      ...emptyZips.map(({ message }) => `Skipped ${message}`),
      ...otherFiles
        .filter((path) => !isAccepted(path, formats))
        .map((path) => `Skipped ${posix.basename(path)}: File is not supported.`),
    );
  else
    inputs.failures.push(
      ...emptyZips,
      ...otherFiles.map((path) => unsupportedFile(path, formats)),
      ...exportAdviceAmong(leftOut).map((advice) => new Refusal(advice)),
    );
  return inputs;
}
