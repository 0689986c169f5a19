import type { Document } from '@gltf-transform/core';
import { isAbsurd, type Conversion, type ImportOptions } from '../../contracts/conversion';
import { formatOf, MAX_FILES_PER_MODEL, NO_MODEL, type ModelFormat } from '../../contracts/files';
import { decodeText } from '../../contracts/text';
import { modelBounds, sizeOf } from '../geometry/surfaces';
import { isGlb } from '../glb';
import { isSystemError, Refusal } from '../refusal';
import type { FileSet } from './file-set';
import { normalise } from './normalise';
import { standUpInMetres } from './scale';
import { Source, type Read } from './source';

export interface Imported {
  /** In metres with Y up, uncompressed, with one scene. */
  document: Document;
  conversion: Conversion;
}

const MAX_WARNINGS = 100;
const MAX_NOTE_LENGTH = 1000;

/** Notes quote the file, and are stored with the model. */
const brief = (notes: Set<string>, most: number): string[] =>
  [...notes].slice(0, most).map((note) => note.slice(0, MAX_NOTE_LENGTH));

/** Lazy, so that a GLB does not wait for Rhino's library. */
const READERS: Record<ModelFormat, () => Promise<(source: Source) => Promise<Read>>> = {
  glb: async () => (await import('./gltf/read-gltf')).readGltf,
  gltf: () => READERS.glb(),
  fbx: async () => (await import('./fbx/read-fbx')).readFbx,
  obj: async () => (await import('./obj/read-obj')).readObj,
  stl: async () => (await import('./read-stl')).readStl,
  '3dm': async () => (await import('./read-3dm')).read3dm,
};

/** The format that a file's first bytes prove, whatever its name says. Refuses what a failed download leaves. */
function sniff({ path, bytes }: Source): ModelFormat | undefined {
  if (!bytes.length) throw new Refusal(path, 'the file is empty. Download or export it again.');
  const head = decodeText(bytes.subarray(0, 200)).trimStart();
  if (/^<(!doctype|html|head|\?xml)/i.test(head))
    throw new Refusal(path, 'it is a web page, not a 3D model. The download may have led to a sign-in page.');
  if (head.startsWith('version https://git-lfs'))
    throw new Refusal(path, 'it is a Git LFS pointer, not the model itself. Run "git lfs pull".');
  if (head.startsWith('PK\u0003\u0004'))
    throw new Refusal(path, 'it is a zip, not a 3D model. Give it the ending .zip.');
  return isGlb(bytes)
    ? 'glb'
    : head.startsWith('Kaydara FBX')
      ? 'fbx'
      : head.startsWith('3D Geometry File Format')
        ? '3dm'
        : undefined;
}

/** Reads the model at `path`. Throws a `Refusal` for whatever is wrong with the files. */
export async function importModel(files: FileSet, path: string, options: ImportOptions = {}): Promise<Imported> {
  const named = formatOf(path);
  if (!named) throw new Refusal(path, `File is not supported. ${NO_MODEL}.`);
  const source = new Source(files, path, await files.read(path));
  const format = sniff(source) ?? named;
  const readModel = await READERS[format]();
  try {
    const read = await readModel(source);
    await normalise(source, read.document);
    const scale = standUpInMetres(read, format, options);
    const size = sizeOf(modelBounds(read.document));
    if (isAbsurd(size))
      source.warnings.add(
        `The model measures ${Number(Math.max(...size).toPrecision(3))} m, which is unlikely for a product. Its unit may be wrong.`,
      );
    return {
      document: read.document,
      conversion: {
        format,
        ...scale,
        missing: brief(source.missing, MAX_FILES_PER_MODEL),
        warnings: brief(source.warnings, MAX_WARNINGS),
      },
    };
  } catch (error) {
    // A reader that trips over a file has met a fault in that file which no check foresaw.
    if (error instanceof Refusal || isSystemError(error)) throw error;
    throw Refusal.damaged(path, `it cannot be read (${(error as Error).message})`);
  }
}
