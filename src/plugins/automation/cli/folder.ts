// The models in a folder, each with the files that it needs and a hash of them.
import { createHash } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { posix } from 'node:path';
import { filesBelow } from '../../../cli/local-files';
import { exportAdvice, unexportedAmong } from '../../../contracts/closed-formats';
import type { ImportOptions } from '../../../contracts/conversion';
import { chunksOf, type DeliveredFile } from '../../../contracts/file-content';
import { extensionOf, isAccepted, isLitter } from '../../../contracts/files';
import { fileMessages } from '../../../contracts/messages';
import { planUpload, type ModelFiles } from '../../../contracts/upload-plan';
import type { UploadRules } from '../../../contracts/upload-rules';
import { folderWithoutModel } from '../../../pipeline/refusal';

export interface LocalModel {
  /** Of its own file, within the folder. A zip counts as a folder of its name. */
  path: string;
  name: string;
  fingerprint: string;
  /** Opened only when they are sent, so that a catalogue of zips need not fit in memory. */
  open(): Promise<ModelFiles>;
}

export interface Folder {
  models: LocalModel[];
  /** Says which files were skipped, and why. */
  notices: string[];
  failures: string[];
}

/** Hashes contents and relative paths, so that neither a new date nor a move counts as a change. */
async function fingerprintOf(
  [own, ...others]: DeliveredFile[],
  { unit, up, ignore = [] }: ImportOptions,
): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify([unit, up, ...ignore]));
  for (const each of [own!, ...others]) {
    hash.update(JSON.stringify([posix.relative(own!.path, each.path), each.file.size]));
    for await (const chunk of chunksOf(each)) hash.update(chunk);
  }
  return hash.digest('hex');
}

/** Throws if there is no model in it. */
export async function readFolder(root: string, rules: UploadRules, options: ImportOptions): Promise<Folder> {
  const entry = await stat(root).catch(() => undefined);
  if (!entry?.isDirectory()) throw new Error(`${root}: there is no such folder.`);
  const places = await filesBelow(root);
  const paths: string[] = [];
  const unsupported: string[] = [];
  for (const [path, place] of places)
    if (!isAccepted(path, rules.formats)) unsupported.push(path);
    else if (!isLitter(path) && (await stat(place).catch(() => {}))?.isFile()) paths.push(path);
  const isZip = (path: string): boolean => extensionOf(path) === 'zip';
  const plan = async (group: string[]) => {
    // macOS stores decomposed accents, and the same folder may be pushed from another system.
    const files = group.map(async (path) => ({ path: path.normalize(), file: await openAsBlob(places.get(path)!) }));
    return planUpload(await Promise.all(files), rules);
  };

  const folder: Folder = { models: [], notices: [], failures: [] };
  const loose = paths.filter((path) => !isZip(path));
  for (const group of [loose, ...paths.filter(isZip).map((zip) => [zip])]) {
    const { models, failures, skipped, unsupported: others } = await plan(group);
    unsupported.push(...others);
    folder.failures.push(...failures.map(({ message }) => message));
    folder.notices.push(...skipped.map(({ reason }) => fileMessages.skipped({ reason }).message));
    for (const [at, model] of models.entries()) {
      const { path } = model.files[0]!;
      const kept = group === loose ? model : undefined;
      if (model.spare) folder.notices.push(`Skipped ${path}, which is there in a better format too.`);
      else if (folder.models.some((other) => other.path === path))
        folder.notices.push(`Skipped ${group[0]}, which is there unpacked too.`);
      else {
        const open = async (): Promise<ModelFiles> => kept ?? (await plan(group)).models[at]!;
        folder.models.push({ path, name: model.name, fingerprint: await fingerprintOf(model.files, options), open });
      }
    }
  }
  if (!folder.models.length && !folder.failures.length) throw folderWithoutModel(root, unsupported, rules.formats);

  const modelPaths = folder.models.map(({ path }) => path);
  for (const path of unexportedAmong(unsupported, modelPaths))
    folder.notices.push(`Skipped ${exportAdvice(path)!.message}`);
  return folder;
}
