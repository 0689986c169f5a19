import { baseName } from './files';
import { MessageError, type Message } from './message';
import { fileMessages } from './messages';

/** What can be read from its start, any number of times: a `Blob`, or a file that is still inside its zip. */
export interface FileContent {
  size: number;
  stream(): ReadableStream<Uint8Array<ArrayBuffer>>;
  /** Where it is known without reading. */
  crc32?: number;
}

/** A file of a delivery, with its path in it. */
export interface DeliveredFile {
  path: string;
  file: FileContent;
}

export interface StreamedFile {
  path: string;
  file: Pick<FileContent, 'stream'>;
}

/** A file of a delivery that cannot be used. It stops no other. */
export interface SkippedFile {
  path: string;
  reason: Message;
}

/** The file, a piece at a time. Safari cannot iterate a stream. Throws a `MessageError`. */
export async function* chunksOf({ path, file }: StreamedFile): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const reader = file.stream().getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    // Browsers and Node refuse to go on with a file that has changed since it was chosen.
    if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
    throw new MessageError(fileMessages.unreadable({ file: baseName(path) }), { cause: error });
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** The whole file, with no second copy of it on the way. */
export async function bytesOf(delivered: DeliveredFile): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(delivered.file.size);
  let at = 0;
  for await (const chunk of chunksOf(delivered)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
