import { toMessage } from '../../contracts/message';
import { writeGlb } from '../io';
import { isSystemError, Refusal } from '../refusal';
import { readGltf } from './gltf/read-gltf';
import { importMessages, warningMessages } from './messages';
import type { ModelFile, ModelFormat } from './model-format';
import { Y_UP, Z_UP_TO_Y_UP, type ParsedModel, type Source } from './source';

/** Reads a plugin's format. What it makes goes through the glTF reader, for that one's checks and limits. */
export async function readOutside(source: Source, format: ModelFormat): Promise<ParsedModel> {
  const file: ModelFile = {
    name: source.name,
    bytes: source.bytes,
    async open(reference) {
      const found = await source.open(reference);
      if (!found) source.warnMissing(reference, warningMessages.fileMissing);
      return found?.bytes;
    },
    warn: (text) => source.warn(toMessage(text)),
  };
  try {
    const { document, metresPerUnit, up } = await format.read(file);
    if (metresPerUnit !== undefined && !(metresPerUnit > 0 && Number.isFinite(metresPerUnit)))
      throw new RangeError(`metresPerUnit is ${metresPerUnit}`);
    if (!document.getRoot().listBuffers().length) document.createBuffer();
    const checked = await readGltf(source, await writeGlb(document));
    return { document: checked.document, metresPerUnit, upright: up && (up === 'z' ? Z_UP_TO_Y_UP : Y_UP) };
  } catch (error) {
    if (error instanceof Refusal || isSystemError(error)) throw error;
    const values = { file: source.name, format: format.name, cause: toMessage(error) };
    throw new Refusal(importMessages.outsideRefused(values), { cause: error });
  }
}
