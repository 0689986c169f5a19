// Only what reading takes, so that the bundler drops the rest. This build inflates with the platform's own streams.
import type { Entry, FileEntry } from '@zip.js/zip.js';
import { configure, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { RangedFile } from './ranged-file';

export { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';

/** Each read may be a request to a store. */
const READ_BYTES = 2 * 2 ** 20;
/** One piece may inflate to a thousand times its size. */
const PIECE_BYTES = 64 * 2 ** 10;

// An entry is open for as long as its upload takes, and must not make others wait.
configure({ maxWorkers: 1000, useWebWorkers: false });

export class ZipFile extends Reader<RangedFile> {
  /** Why the zip's own bytes could not be read. That is not damage in it. */
  failure: unknown;

  constructor(private readonly file: RangedFile) {
    super(file);
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    const end = Math.min(start + length, this.size);
    if (start < 0 || start >= end) return new Uint8Array();
    return this.file.read(start, end).catch((error: unknown) => Promise.reject((this.failure = error)));
  }

  override createReadable(range: { offset?: number; size?: number } = {}): ReadableStream<Uint8Array> {
    const { offset = 0, size = this.size - offset } = range;
    let at = offset;
    return new ReadableStream({
      pull: async (controller) => {
        const bytes = await this.readUint8Array(at, Math.min(READ_BYTES, offset + size - at));
        at += bytes.length;
        for (let from = 0; from < bytes.length; from += PIECE_BYTES)
          controller.enqueue(bytes.subarray(from, from + PIECE_BYTES));
        if (!bytes.length) controller.close();
      },
    });
  }

  entries(): AsyncIterable<Entry> {
    // Names are only compared, never opened, so none is unsafe.
    return new ZipReader(this, { strictness: 'tolerant' }).getEntriesGenerator();
  }

  /** Unpacks as it is read, and never past the size that the entry declares. It ends only if the checksum is right. */
  stream(entry: FileEntry, describeDamage: () => Error): ReadableStream<Uint8Array<ArrayBuffer>> {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array<ArrayBuffer>>();
    const unpacked = readable.getReader();
    const finished = entry.getData(writable, { checkCrc32: true });
    const stop = (): Promise<void> => unpacked.cancel().catch(() => undefined);
    finished.catch(stop);
    return new ReadableStream({
      pull: async (controller) => {
        try {
          const next = await unpacked.read();
          if (!next.done) return controller.enqueue(next.value);
          await finished;
          controller.close();
        } catch {
          controller.error(this.failure ?? describeDamage());
        }
      },
      cancel: stop,
    });
  }
}
