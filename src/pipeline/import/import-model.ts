import type { Document } from '@gltf-transform/core';
import { collectGarbage } from '../collect-garbage';
import { isAbsurd, type Conversion, type ImportOptions } from '../../contracts/conversion';
import { formatOf } from '../../contracts/files';
import type { Format, ShippedFormat } from '../../contracts/formats';
import { describeWarnings } from '../../contracts/message';
import { modelBounds, sizeOf } from '../geometry/surfaces';
import { isGlb } from '../glb';
import { refusalMessages } from '../messages';
import { damagedFile, isSystemError, Refusal, unsupportedFile } from '../refusal';
import type { FileSet } from './file-set';
import { damageMessages, importMessages, warningMessages } from './messages';
import { modelText } from './model-text';
import { normalise } from './normalise';
import { readerOf } from './readers';
import { standUpInMetres } from './scale';
import { Source } from './source';

export interface Imported {
  /** In metres with Y up, uncompressed, with one scene. */
  document: Document;
  conversion: Conversion;
}

/** Detects the format from the first bytes, whatever the extension. Refuses the usual results of a failed download. */
function sniff({ name: file, bytes }: Source, { container }: Format): ShippedFormat | undefined {
  if (!bytes.length) throw new Refusal(refusalMessages.empty({ file }));
  const head = modelText(bytes.subarray(0, 200)).trimStart();
  if (/^<(!doctype html|html|head)/i.test(head) || (container !== 'xml' && /^<(!doctype|\?xml)/i.test(head)))
    throw new Refusal(importMessages.webPage({ file }));
  if (head.startsWith('version https://git-lfs')) throw new Refusal(importMessages.gitLfs({ file }));
  if (container !== 'zip' && head.startsWith('PK\u0003\u0004')) throw new Refusal(importMessages.misnamedZip({ file }));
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
  const named = formatOf(path, files.formats);
  if (!named) throw unsupportedFile(path, files.formats);
  const source = new Source(files, path, await files.read(path), options.ignore);
  const sniffed = sniff(source, named);
  const found = files.formats.find(({ id }) => id === sniffed) ?? named;
  const { id: format, name } = found;
  const readModel = await readerOf(found);
  try {
    const parsed = await readModel(source);
    collectGarbage({ ended: true });
    await source.finishCounting();
    await normalise(source, parsed.document);
    const scale = standUpInMetres(parsed, format, options);
    const size = sizeOf(modelBounds(parsed.document));
    if (isAbsurd(size)) source.warn(warningMessages.unlikelySize({ metres: Number(Math.max(...size).toPrecision(3)) }));
    return {
      document: parsed.document,
      conversion: {
        format,
        ...scale,
        missing: source.missing,
        conventions: source.conventions,
        ...describeWarnings(source.warnings),
      },
    };
  } catch (error) {
    if (error instanceof Refusal || isSystemError(error)) throw error;
    // The file has a fault that no check covers. The reader's own error would mean nothing to the user.
    const cause = damageMessages.unreadable({ format: name });
    throw Object.assign(damagedFile(path, cause), { cause: error });
  }
}
