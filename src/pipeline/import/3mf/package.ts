// A 3MF file is a zip of parts. Its XML is read as it is unpacked, since one part may have hundreds of megabytes.
import type { FileEntry } from '@zip.js/zip.js';
import { posix } from 'node:path';
import { zipMessages } from '../../../contracts/zip/messages';
import { Uint8ArrayReader, ZipReader } from '../../../contracts/zip/reader';
import { checkLimit } from '../../limits';
import { damagedFile, Refusal, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import type { Source } from '../source';
import { XmlStream, type XmlListener } from '../xml/xml-stream';
import { threeMfMessages } from './messages';

const MAX_PARTS = 20_000;

/** Part names are URIs that ignore letter case. */
export const partName = (reference: string): string =>
  posix
    .join('/', reference.replaceAll('\\', '/'))
    .replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())
    .toLowerCase();

export class Package {
  private unpacked = 0;
  private records = 0;

  private constructor(
    private readonly path: string,
    private readonly entries: Map<string, FileEntry>,
  ) {}

  static async open({ path, name: file, bytes }: Source): Promise<Package> {
    if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new Refusal(threeMfMessages.not3mf({ file }));
    const reader = new ZipReader(new Uint8ArrayReader(bytes), { strictness: 'tolerant', useWebWorkers: false });
    const entries = new Map<string, FileEntry>();
    let count = 0;
    try {
      for await (const entry of reader.getEntriesGenerator()) {
        if (++count > MAX_PARTS) break;
        if (!entry.directory) entries.set(partName(entry.filename), entry);
      }
    } catch {
      // The list of a zip's files is at its end.
      throw truncatedFile(path);
    }
    if (count > MAX_PARTS) throw new Refusal(zipMessages.tooManyFiles({ file, limit: MAX_PARTS }));
    return new Package(path, entries);
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  has(part: string): boolean {
    return this.entries.has(part);
  }

  /** Call it for each element that is kept as an object. */
  countRecord(): void {
    checkLimit(this.path, 'records', ++this.records);
  }

  private async unpack(part: string, take: (chunk: Uint8Array) => void): Promise<void> {
    const entry = this.entries.get(part)!;
    checkLimit(this.path, 'decodedBytes', (this.unpacked += entry.uncompressedSize));
    let failure: unknown;
    const write = (chunk: Uint8Array): void => {
      try {
        take(chunk);
      } catch (error) {
        throw (failure = error);
      }
    };
    await entry.getData(new WritableStream({ write }), { checkSignature: true }).catch(() => {
      throw failure ?? damagedFile(this.path, damageMessages.compressedArray());
    });
  }

  async read(part: string): Promise<Uint8Array | undefined> {
    if (!this.has(part)) return undefined;
    const chunks: Uint8Array[] = [];
    await this.unpack(part, (chunk) => chunks.push(chunk));
    return Buffer.concat(chunks);
  }

  /** Does nothing if there is no such part. */
  async readXml(part: string, listener: XmlListener): Promise<void> {
    if (!this.has(part)) return;
    const stream = new XmlStream(this.path, listener);
    let decoder: TextDecoder | undefined;
    await this.unpack(part, (chunk) => {
      decoder ??= new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : 'utf-8');
      stream.write(decoder.decode(chunk, { stream: true }));
    });
    stream.end();
  }
}
