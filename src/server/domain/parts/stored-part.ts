import { Readable } from 'node:stream';
import { z } from 'zod';
import { paddedTo } from '../../../pipeline/glb';
import { SAFE_KEY, type ByteRange, type FileStore } from '../../platform/files/file-store';
import { inMemory, storedContent, type Content } from '../../platform/http/send-file';
import { keys, type ModelRef } from '../../platform/storage-keys';

/** A whole GLB is not stored, since its parts are. A `JoinRecipe` is stored instead, under its name with this suffix. */
export const JOINED = '.joined';

const recipeSchema = z.object({
  /** In base64: all of the GLB before its binary data. */
  head: z.string(),
  /** What follows, each padded with zeros to four bytes. */
  parts: z.array(z.object({ file: z.string().regex(SAFE_KEY), bytes: z.number() })),
});
export type JoinRecipe = z.infer<typeof recipeSchema>;

function joined(pieces: Content[]): Content {
  const size = pieces.reduce((sum, piece) => sum + piece.size, 0);
  async function* read({ start, end }: ByteRange): AsyncGenerator<Buffer> {
    let offset = 0;
    for (const piece of pieces) {
      const range = { start: Math.max(0, start - offset), end: Math.min(piece.size - 1, end - offset) };
      if (range.start <= range.end) yield* piece.stream(range);
      offset += piece.size;
    }
  }
  return { size, stream: (range = { start: 0, end: size - 1 }) => Readable.from(read(range), { objectMode: false }) };
}

/** Undefined for a damaged recipe. */
function readRecipe(content: Uint8Array): JoinRecipe | undefined {
  try {
    return recipeSchema.parse(JSON.parse(new TextDecoder().decode(content)));
  } catch {
    return undefined;
  }
}

/** A part's bytes, whether they are stored whole or joined from other parts. Undefined when any of them is missing. */
export async function openPart(files: FileStore, model: ModelRef, file: string): Promise<Content | undefined> {
  const key = keys.part(model, file);
  const whole = await storedContent(files, key);
  if (whole || !(await files.size(key + JOINED))) return whole;
  const recipe = readRecipe(await files.read(key + JOINED));
  if (!recipe) return undefined;
  const sizes = await Promise.all(recipe.parts.map((part) => files.size(keys.part(model, part.file))));
  if (recipe.parts.some(({ bytes }, at) => bytes !== sizes[at])) return undefined;
  return joined([
    inMemory(Buffer.from(recipe.head, 'base64')),
    ...recipe.parts.flatMap(({ file: name, bytes }): Content[] => [
      { size: bytes, stream: (range) => files.stream(keys.part(model, name), range) },
      inMemory(Buffer.alloc(paddedTo(bytes, 4) - bytes)),
    ]),
  ]);
}
