import { inflateSync } from 'node:zlib';
import { viewOf } from '../../glb';
import { checkLimit } from '../../limits';
import { damagedFile, isSystemError, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { modelText } from '../model-text';
import { MAX_RECORD_DEPTH, unpackCounter, type FbxRecord, type FbxValue } from './tree';

const HEADER_BYTES = 27;
/** From this version on, a record's lengths are 64 bits. */
const WIDE_VERSION = 7500;
const ARRAYS = { b: Uint8Array, c: Uint8Array, i: Int32Array, f: Float32Array, d: Float64Array, l: BigInt64Array };

export const isBinaryFbx = (bytes: Uint8Array): boolean =>
  Buffer.from(bytes.subarray(0, 18)).toString('latin1') === 'Kaydara FBX Binary';

export function parseBinary(path: string, bytes: Uint8Array): FbxRecord {
  const view = viewOf(bytes);
  const little = bytes[22] === 0;
  let at = HEADER_BYTES - 4;
  let valueCount = 0;
  let objects = 0;
  const countUnpacked = unpackCounter(path);
  const countObject = (): void => checkLimit(path, 'records', ++objects);
  const skip = (length: number): number => {
    if (at + length > bytes.length) throw truncatedFile(path);
    return (at += length) - length;
  };
  const take = (length: number): Uint8Array => bytes.subarray(skip(length), at);
  const word = (): number => view.getUint32(skip(4), little);
  const wide = word() >= WIDE_VERSION;
  const size = (): number => (wide ? Number(view.getBigUint64(skip(8), little)) : word());

  function inflate(packed: Uint8Array, maxOutputLength: number): Uint8Array {
    try {
      // With room for all of it in one chunk, nothing is joined or copied.
      return inflateSync(packed, { maxOutputLength, chunkSize: maxOutputLength + 64 });
    } catch (error) {
      throw isSystemError(error) ? error : damagedFile(path, damageMessages.compressedArray());
    }
  }

  /** Unpacked only when it is used, and never past the size that it declares. */
  function array(Type: (typeof ARRAYS)[keyof typeof ARRAYS]): FbxValue {
    const length = word() * Type.BYTES_PER_ELEMENT;
    const deflated = word();
    const stored = take(word());
    countObject();
    return {
      length: length / Type.BYTES_PER_ELEMENT,
      array(kept) {
        countUnpacked(length, kept);
        const found = deflated && length ? inflate(stored, length) : stored.subarray(0, length);
        if (found.length !== length) throw damagedFile(path, damageMessages.arrayLength());
        // A small result may lie in Node's shared pool, at any offset.
        const isOwn = found.buffer !== bytes.buffer && length > Buffer.poolSize && !found.byteOffset;
        const buffer = (isOwn ? found : new Uint8Array(found)).buffer as ArrayBuffer;
        if (!little && Type.BYTES_PER_ELEMENT > 1)
          Buffer.from(buffer, 0, length)[Type.BYTES_PER_ELEMENT === 4 ? 'swap32' : 'swap64']();
        const values = new Type(buffer, 0, length / Type.BYTES_PER_ELEMENT);
        return values instanceof BigInt64Array ? Float64Array.from(values, Number) : values;
      },
    };
  }

  function value(): FbxValue {
    const type = String.fromCharCode(view.getUint8(skip(1)));
    if (type in ARRAYS) return array(ARRAYS[type as keyof typeof ARRAYS]);
    if (type === 'C' || type === 'B' || type === 'Z') return view.getUint8(skip(1));
    if (type === 'Y') return view.getInt16(skip(2), little);
    if (type === 'I') return view.getInt32(skip(4), little);
    if (type === 'F') return view.getFloat32(skip(4), little);
    if (type === 'D') return view.getFloat64(skip(8), little);
    if (type === 'R') countObject();
    if (type === 'R') return take(word());
    if (type === 'L') {
      const integer = view.getBigInt64(skip(8), little);
      return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
    }
    if (type !== 'S') throw damagedFile(path, damageMessages.valueType());
    // The binary form's "Name\0\1Class" is the text form's "Class::Name".
    return modelText(take(word())).split('\0\u0001').toReversed().join('::');
  }

  function records(end: number, depth: number): FbxRecord[] {
    if (depth > MAX_RECORD_DEPTH) throw damagedFile(path, damageMessages.recordDepth());
    const list: FbxRecord[] = [];
    while (at < end) {
      const next = size();
      const count = size();
      const valueBytes = size();
      const name = modelText(take(view.getUint8(skip(1))));
      if (!next) break;
      countObject();
      if (next > bytes.length) throw truncatedFile(path);
      const valuesEnd = at + valueBytes;
      if (valuesEnd > next || next > end || count > valueBytes) throw damagedFile(path, damageMessages.recordPlace());
      checkLimit(path, 'decodedBytes', (valueCount += count) * Float64Array.BYTES_PER_ELEMENT);
      const values = Array.from({ length: count }, value);
      if (at > valuesEnd) throw damagedFile(path, damageMessages.recordLength());
      at = valuesEnd;
      list.push({ name, values, children: records(next, depth + 1) });
      at = next;
    }
    return list;
  }

  // The list ends on an empty record, so a file that ends first is cut short.
  return { name: '', values: [], children: records(Infinity, 0) };
}
