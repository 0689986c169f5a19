// Reads a PLY file's data into one column for each property that is wanted.
import { checkLimit } from '../../limits';
import { damagedFile, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { NumberList } from '../number-list';
import { IS_UNDEFINED, NumberScanner } from '../number-scanner';
import type { Source } from '../source';
import { SIZES, type Element, type Header, type Type } from './header';
import { plyMessages } from './messages';

export interface Column {
  type: Type;
  values: Float64Array | Float32Array | Int32Array;
  /** How many of the values each entry has, if the property is a list. */
  lengths?: Int32Array;
}

export type Table = Map<string, Column>;

interface Values {
  read(type: Type): number;
  endEntry(): void;
  /** The most values of this type that the rest of the file can hold. */
  room(type: Type): number;
  hasMore(): boolean;
}

function textValues(path: string, bytes: Buffer, start: number): Values {
  const scanner = new NumberScanner(bytes, start);
  return {
    read() {
      for (; scanner.hasNext(); scanner.skipLine()) {
        const { at } = scanner;
        const value = scanner.next();
        if (Number.isFinite(value)) return value;
        const word = bytes.toString('latin1', at, Math.min(scanner.at, at + 60));
        if (IS_UNDEFINED.test(word)) return NaN;
        if (!/^(comment$|#)/.test(word)) throw damagedFile(path, damageMessages.notNumber({ word }));
      }
      throw truncatedFile(path);
    },
    endEntry: () => scanner.skipLine(),
    room: () => (bytes.length - scanner.at + 1) / 2,
    hasMore: () => scanner.hasNext() && !Number.isNaN(scanner.next()),
  };
}

function binaryValues(path: string, bytes: Buffer, start: number, little: boolean): Values {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = start;
  const take = (size: number): number => {
    if (at + size > bytes.length) throw truncatedFile(path);
    return (at += size) - size;
  };
  return {
    read(type) {
      switch (type) {
        case 'float32':
          return view.getFloat32(take(4), little);
        case 'int32':
          return view.getInt32(take(4), little);
        case 'uint8':
          return view.getUint8(take(1));
        case 'uint32':
          return view.getUint32(take(4), little);
        case 'float64':
          return view.getFloat64(take(8), little);
        case 'int8':
          return view.getInt8(take(1));
        case 'int16':
          return view.getInt16(take(2), little);
        case 'uint16':
          return view.getUint16(take(2), little);
        case 'float16':
          return view.getFloat16(take(2), little);
        case 'int64':
        case 'uint64':
          return Number(view.getBigInt64(take(8), little));
      }
    },
    endEntry() {},
    room: (type) => (bytes.length - at) / SIZES[type],
    // A line end or some padding may follow.
    hasMore: () => bytes.subarray(at, at + 4096).some((byte) => byte > 32),
  };
}

const isIndexList = (name: string): boolean => name.startsWith('vertex_ind');

/** `spend` is told of the bytes that each column takes. */
function readElement(
  path: string,
  data: Values,
  { name: element, count, properties }: Element,
  isWanted: (property: string) => boolean,
  spend: (bytes: number) => void,
): Table {
  if (!properties.length) return new Map();
  const share = properties.reduce((sum, { type, lengthType }) => sum + count / data.room(lengthType ?? type), 0);
  if (share > 1.000001) throw truncatedFile(path);
  const columns = properties.map(({ name, type, lengthType }) => {
    const isIndex = isIndexList(name);
    const Type = isIndex ? Int32Array : /^[xyz]$/.test(name) ? Float64Array : Float32Array;
    if (isWanted(name)) spend(count * Type.BYTES_PER_ELEMENT);
    const values = isWanted(name) ? new NumberList<Column['values']>(Type, count * (lengthType ? 3 : 1)) : undefined;
    return { name, type, lengthType, isIndex, values, lengths: values && lengthType && new Int32Array(count) };
  });
  const notNumber = (entry: number) => damagedFile(path, plyMessages.notNumber({ number: entry + 1, element }));
  let triangles = 0;
  for (let entry = 0; entry < count; entry++) {
    for (const { type, lengthType, isIndex, values, lengths } of columns) {
      const length = lengthType ? data.read(lengthType) : 1;
      if (lengthType && !(Number.isInteger(length) && length >= 0)) throw notNumber(entry);
      if (lengthType && length > data.room(type)) throw truncatedFile(path);
      if (lengths) {
        lengths[entry] = length;
        spend(length * 4);
        if (isIndex && element === 'face') checkLimit(path, 'triangles', (triangles += Math.max(0, length - 2)));
      }
      for (let item = 0; item < length; item++) {
        const value = data.read(type);
        if (isIndex && (value | 0) !== value) throw notNumber(entry);
        values?.push(value);
      }
    }
    data.endEntry();
  }
  return new Map(
    columns.flatMap(({ name, type, values, lengths }) =>
      values ? [[name, { type, values: values.array, lengths }]] : [],
    ),
  );
}

export function readBody(
  source: Source,
  bytes: Buffer,
  { encoding, elements, end }: Header,
  isWanted: (element: string, property: string) => boolean,
): Map<string, Table> {
  const { path } = source;
  const data =
    encoding === 'ascii'
      ? textValues(path, bytes, end)
      : binaryValues(path, bytes, end, encoding === 'binary_little_endian');
  let spent = 0;
  const spend = (amount: number): void => checkLimit(path, 'decodedBytes', (spent += amount));
  const tables = new Map<string, Table>();
  for (const element of elements)
    tables.set(
      element.name,
      readElement(path, data, element, (property) => isWanted(element.name, property), spend),
    );
  if (data.hasMore()) source.warn(plyMessages.extraData());
  return tables;
}
