import { Readable } from 'node:stream';
import { z } from 'zod';
import { paddedTo } from '../../pipeline/glb';
import { SAFE_KEY, type ByteRange, type FileStore } from '../adapters/files/file-store';
import { inMemory, storedContent, type Content } from '../http/send-file';
import { keys, type ModelRef } from '../storage-keys';

/** A whole GLB is not stored, since its parts are. In its place lies a `Joining`, under its name with this ending. */
export const JOINED = '.joined';

const joiningSchema = z.object({
  /** In base64: all of the GLB before its binary data. */
  head: z.string(),
  /** What follows, each padded with zeros to four bytes. */
  parts: z.array(z.object({ file: z.string().regex(SAFE_KEY), bytes: z.number() })),
});
export type Joining = z.infer<typeof joiningSchema>;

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

/** Undefined for a description that is damaged. */
function readJoining(content: Uint8Array): Joining | undefined {
  try {
    return joiningSchema.parse(JSON.parse(new TextDecoder().decode(content)));
  } catch {
    return undefined;
  }
}

/** A part's bytes, whether they are stored whole or joined from other parts. Undefined when any of them is missing. */
export async function openPart(files: FileStore, model: ModelRef, file: string): Promise<Content | undefined> {
  const key = keys.part(model, file);
  const whole = await storedContent(files, key);
  if (whole || !(await files.size(key + JOINED))) return whole;
  const joining = readJoining(await files.read(key + JOINED));
  if (!joining) return undefined;
  const sizes = await Promise.all(joining.parts.map((part) => files.size(keys.part(model, part.file))));
  if (joining.parts.some(({ bytes }, at) => bytes !== sizes[at])) return undefined;
  return joined([
    inMemory(Buffer.from(joining.head, 'base64')),
    ...joining.parts.flatMap(({ file: name, bytes }): Content[] => [
      { size: bytes, stream: (range) => files.stream(keys.part(model, name), range) },
      inMemory(Buffer.alloc(paddedTo(bytes, 4) - bytes)),
    ]),
  ]);
}
