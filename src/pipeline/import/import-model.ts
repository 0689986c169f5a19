import type { Document } from '@gltf-transform/core';
import { formatOf, NO_MODEL } from '../../contracts/files';
import { Refusal } from '../refusal';
import type { FileSet } from './file-set';
import { readGltf } from './gltf/read-gltf';
import { normalise } from './normalise';
import { decodeText, Source } from './source';

export interface Imported {
  /** In metres with Y up, uncompressed, with one scene. */
  document: Document;
  warnings: string[];
}

/** What people get in place of a model when a download goes wrong. */
function refuseImpostor({ path, bytes }: Source): void {
  if (!bytes.length) throw new Refusal(path, 'the file is empty. Download or export it again.');
  const head = decodeText(bytes.subarray(0, 200)).trimStart();
  if (/^<(!doctype|html|head|\?xml)/i.test(head))
    throw new Refusal(path, 'it is a web page, not a 3D model. The download may have led to a sign-in page.');
  if (head.startsWith('version https://git-lfs'))
    throw new Refusal(path, 'it is a Git LFS pointer, not the model itself. Run "git lfs pull".');
}

/** Reads the model at `path`. Throws a `Refusal` for whatever is wrong with the files. */
export async function importModel(files: FileSet, path: string): Promise<Imported> {
  if (!formatOf(path)) throw new Refusal(path, `it is not a 3D model. ${NO_MODEL}.`);
  const source = new Source(files, path, await files.read(path));
  refuseImpostor(source);
  try {
    const document = await readGltf(source);
    await normalise(source, document);
    return { document, warnings: [...source.warnings] };
  } catch (error) {
    // A reader that trips over a file is told of a fault in that file which no check foresaw.
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new Refusal(path, `the file is damaged and cannot be read (${(error as Error).message}). Export it again.`);
  }
}
