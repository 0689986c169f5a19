// The models in a folder, each with the files that it needs and a hash of them.
import { createHash } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { MAX_FILE_BYTES } from '../../../cli/local-files';
import type { ImportOptions } from '../../../contracts/conversion';
import { extensionOf, isAccepted, isLitter } from '../../../contracts/files';
import type { Format } from '../../../contracts/formats';
import { planUpload, type ChosenFile } from '../../../contracts/upload-plan';

export interface LocalModel {
  /** Of its own file, within the folder. A zip counts as a folder of its name. */
  path: string;
  name: string;
  fingerprint: string;
  /** Read only when they are sent, so that a catalogue of zips need not fit in memory. */
  open(): Promise<ChosenFile[]>;
}

export interface Folder {
  models: LocalModel[];
  /** Says which files were skipped, and why. */
  notices: string[];
  failures: string[];
}

async function pathsIn(root: string, formats: readonly Format[], folder = ''): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (entry.name.startsWith('.') || isLitter(path)) continue;
    if (entry.isDirectory()) found.push(...(await pathsIn(root, formats, path)));
    else if (isAccepted(path, formats) && (await stat(join(root, path)).catch(() => {}))?.isFile()) found.push(path);
  }
  return found.toSorted();
}

/** Hashes contents and relative paths, so that neither a new date nor a move counts as a change. */
async function fingerprintOf(
  [own, ...others]: ChosenFile[],
  { unit, up, ignore = [] }: ImportOptions,
): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify([unit, up, ...ignore]));
  for (const { path, file } of [own!, ...others]) {
    hash.update(JSON.stringify([posix.relative(own!.path, path), file.size]));
    for await (const chunk of file.stream() as unknown as AsyncIterable<Uint8Array>) hash.update(chunk);
  }
  return hash.digest('hex');
}

export async function readFolder(root: string, formats: readonly Format[], options: ImportOptions): Promise<Folder> {
  const entry = await stat(root).catch(() => undefined);
  if (!entry?.isDirectory()) throw new Error(`${root}: there is no such folder.`);
  const paths = await pathsIn(root, formats);
  const isZip = (path: string): boolean => extensionOf(path) === 'zip';
  const plan = async (group: string[]) => {
    // macOS stores decomposed accents, and the same folder may be pushed from another system.
    const files = group.map(async (path) => ({ path: path.normalize(), file: await openAsBlob(join(root, path)) }));
    return planUpload(await Promise.all(files), { formats, maxFileBytes: MAX_FILE_BYTES });
  };

  const folder: Folder = { models: [], notices: [], failures: [] };
  const loose = paths.filter((path) => !isZip(path));
  for (const group of [loose, ...paths.filter(isZip).map((zip) => [zip])]) {
    const { models, failures } = await plan(group);
    folder.failures.push(...failures.map(({ message }) => message));
    for (const [at, { name, files, spare }] of models.entries()) {
      const { path } = files[0]!;
      const kept = group === loose ? files : undefined;
      if (spare) folder.notices.push(`Skipped ${path}, which is there in a better format too.`);
      else if (folder.models.some((other) => other.path === path))
        folder.notices.push(`Skipped ${group[0]}, which is there unpacked too.`);
      else {
        const open = async (): Promise<ChosenFile[]> => kept ?? (await plan(group)).models[at]!.files;
        folder.models.push({ path, name, fingerprint: await fingerprintOf(files, options), open });
      }
    }
  }
  return folder;
}
