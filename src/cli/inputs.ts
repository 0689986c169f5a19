import { stat } from 'node:fs/promises';
import { posix, resolve, sep } from 'node:path';
import { extensionOf, formatOf, isAccepted, modelsAmong } from '../contracts/files';
import type { Format } from '../contracts/formats';
import { withZips, type FileSet } from '../pipeline/import/file-set';
import { refusalMessages } from '../pipeline/messages';
import { folderWithoutModel, Refusal, unsupportedFile, zipWithoutModel } from '../pipeline/refusal';
import { localFiles, MAX_FILE_BYTES } from './local-files';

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

  function addAll(files: FileSet, among: readonly string[]): number {
    const found = modelsAmong(among, formats);
    for (const { path, spare } of found) {
      if (spare) inputs.notices.push(`Skipped ${posix.basename(path)}, which is there in a better format too.`);
      else inputs.models.push({ files, path });
    }
    return found.length;
  }

  async function addZip(zip: string): Promise<void> {
    // Only the zip itself: what is in it may not refer to the disk around it.
    const { read } = localFiles(posix.dirname(zip), formats);
    const files = await withZips(
      { formats, list: async () => [], has: async () => false, read },
      [zip],
      MAX_FILE_BYTES,
    );
    if (!addAll(files, await files.list())) throw zipWithoutModel(zip, formats);
  }

  async function add(path: string): Promise<void> {
    const entry = await stat(path).catch(() => undefined);
    if (!entry) throw new Refusal(refusalMessages.notFound({ file: posix.basename(path) }));
    if (entry.isDirectory()) {
      const files = localFiles(path, formats);
      const all = await files.list();
      if (!addAll(files, all) && !all.some(isZip)) throw folderWithoutModel(path, formats);
      for (const zip of all.filter(isZip)) await attempt(addZip(zip));
    } else if (isZip(path)) await addZip(path);
    else if (formatOf(path, formats))
      inputs.models.push({ files: localFiles(posix.dirname(path), formats, paths), path });
    else otherFiles.push(path);
  }

  for (const path of paths) await attempt(add(path));
  if (!inputs.models.length) inputs.failures.push(...otherFiles.map((path) => unsupportedFile(path, formats)));
  else
    inputs.notices.push(
      ...otherFiles
        .filter((path) => !isAccepted(path, formats))
        .map((path) => `Skipped ${posix.basename(path)}: File is not supported.`),
    );
  return inputs;
}
