// Reads a crate file's bytes within their bounds, and undoes the two codings of `export/usdz/compression.ts`.
import { MAX_RATIO, unpackBlock } from '../../../contracts/lz4';
import { viewOf } from '../../glb';
import { damagedFile, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import type { Budget } from './budget';

export class Cursor {
  private readonly view: DataView;

  constructor(
    readonly file: { path: string; bytes: Uint8Array; budget: Budget },
    public at: number,
  ) {
    this.view = viewOf(file.bytes);
  }

  private advance(length: number): number {
    if (!(this.at >= 0 && this.at + length <= this.file.bytes.length)) throw truncatedFile(this.file.path);
    return (this.at += length) - length;
  }

  bytes(length: number): Uint8Array {
    return this.file.bytes.subarray(this.advance(length), this.at);
  }

  uint8(): number {
    return this.view.getUint8(this.advance(1));
  }

  uint32(): number {
    return this.view.getUint32(this.advance(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.advance(8), true);
  }

  word(): bigint {
    return this.view.getBigUint64(this.advance(8), true);
  }

  size(): number {
    return Number(this.word());
  }

  /** Follows an offset that counts from its own place. */
  jump(): this {
    const from = this.at;
    this.at = from + Number(BigInt.asIntN(64, this.word()));
    return this;
  }

  /** A count, then that many items. */
  list<T>(read: () => T, length = this.size()): T[] {
    if (length > this.file.bytes.length - this.at) throw truncatedFile(this.file.path);
    this.file.budget.spend('records', length);
    return Array.from({ length }, read);
  }

  /** LZ4 data that unpacks to between `least` and `most` bytes. Only data of over 2 GB has several blocks. */
  unpacked(least: number, most = least): Uint8Array {
    const input = this.bytes(this.size());
    const { path, budget } = this.file;
    if (input[0] || least > input.length * MAX_RATIO) throw damagedFile(path, damageMessages.compressedArray());
    budget.check('decodedBytes', most);
    const output = new Uint8Array(most);
    const length = unpackBlock(input.subarray(1), output);
    if (length === undefined || length < least) throw damagedFile(path, damageMessages.compressedArray());
    return output.subarray(0, length);
  }

  /** Integers of `width` bytes, each stored as its difference from the one before. Only their low 32 bits are kept. */
  integers(count: number, width = 4): Int32Array {
    const { path, budget } = this.file;
    const codesEnd = width + Math.ceil(count / 4);
    budget.spend('decodedBytes', count * 4);
    const coded = this.unpacked(count ? codesEnd : 0, codesEnd + count * width);
    const view = viewOf(coded);
    const commonest = count && view.getInt32(0, true);
    const integers = new Int32Array(count);
    for (let at = 0, read = codesEnd, value = 0; at < count; at++) {
      const code = (coded[width + (at >> 2)]! >> ((at & 3) * 2)) & 3;
      const size = code && width >> (3 - code);
      if (read + size > coded.length) throw damagedFile(path, damageMessages.arrayLength());
      if (!size) value += commonest;
      else
        value += size === 1 ? view.getInt8(read) : size === 2 ? view.getInt16(read, true) : view.getInt32(read, true);
      integers[at] = value |= 0;
      read += size;
    }
    return integers;
  }
}
