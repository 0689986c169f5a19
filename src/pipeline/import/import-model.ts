import type { Document } from '@gltf-transform/core';
import { isAbsurd, type Conversion, type ImportOptions } from '../../contracts/conversion';
import { formatOf, type ModelFormat } from '../../contracts/files';
import { describeWarnings } from '../../contracts/message';
import { modelBounds, sizeOf } from '../geometry/surfaces';
import { isGlb } from '../glb';
import { refusalMessages } from '../messages';
import { damagedFile, isSystemError, Refusal, unsupportedFile } from '../refusal';
import type { FileSet } from './file-set';
import { damageMessages, importMessages, warningMessages } from './messages';
import { modelText } from './model-text';
import { normalise } from './normalise';
import { standUpInMetres } from './scale';
import { Source, type ParsedModel } from './source';

export interface Imported {
  /** In metres with Y up, uncompressed, with one scene. */
  document: Document;
  conversion: Conversion;
}

/** Lazy, so that a GLB does not wait for Rhino's library. */
const READERS: Record<ModelFormat, () => Promise<(source: Source) => Promise<ParsedModel>>> = {
  glb: async () => (await import('./gltf/read-gltf')).readGltf,
  gltf: () => READERS.glb(),
  fbx: async () => (await import('./fbx/read-fbx')).readFbx,
  obj: async () => (await import('./obj/read-obj')).readObj,
  stl: async () => (await import('./read-stl')).readStl,
  '3dm': async () => (await import('./read-3dm')).read3dm,
};

/** Detects the format from the first bytes, whatever the extension. Refuses the usual results of a failed download. */
function sniff({ name: file, bytes }: Source): ModelFormat | undefined {
  if (!bytes.length) throw new Refusal(refusalMessages.empty({ file }));
  const head = modelText(bytes.subarray(0, 200)).trimStart();
  if (/^<(!doctype|html|head|\?xml)/i.test(head)) throw new Refusal(importMessages.webPage({ file }));
  if (head.startsWith('version https://git-lfs')) throw new Refusal(importMessages.gitLfs({ file }));
  if (head.startsWith('PK\u0003\u0004')) throw new Refusal(importMessages.misnamedZip({ file }));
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
  if (!named) throw unsupportedFile(path);
  const source = new Source(files, path, await files.read(path));
  const format = sniff(source) ?? named;
  const readModel = await READERS[format]();
  try {
    const parsed = await readModel(source);
    await normalise(source, parsed.document);
    const scale = standUpInMetres(parsed, format, options);
    const size = sizeOf(modelBounds(parsed.document));
    if (isAbsurd(size)) source.warn(warningMessages.unlikelySize({ metres: Number(Math.max(...size).toPrecision(3)) }));
    return {
      document: parsed.document,
      conversion: { format, ...scale, missing: source.missing, ...describeWarnings(source.warnings) },
    };
  } catch (error) {
    if (error instanceof Refusal || isSystemError(error)) throw error;
    // The file has a fault that no check covers. The reader's own error would mean nothing to the user.
    const cause = damageMessages.unreadable({ format: format === 'gltf' ? 'glTF' : format.toUpperCase() });
    throw Object.assign(damagedFile(path, cause), { cause: error });
  }
}
