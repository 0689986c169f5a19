// Decodes the values of a crate file.
import { ARRAY, COMPRESSED, INLINED, MIN_COMPRESSED_LENGTH, TYPE, type ValueRef } from '../../export/usdz/crate-format';
import { damagedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { Cursor } from './crate-cursor';
import { asNumbers, SAME_TIMING, type ListEdit, type Numbers, type Samples, type Target, type Value } from './layer';

interface Storage {
  new (buffer: ArrayBuffer, offset: number, length: number): Numbers | BigInt64Array;
  BYTES_PER_ELEMENT: number;
}

const SCALARS: Storage[] = [Uint8Array, Uint8Array, Int32Array, Uint32Array, BigInt64Array, BigInt64Array];
const FLOATS: Storage[] = [Float64Array, Float32Array, Float16Array];
const TIME_CODE = 56;
/** How each numeric type is stored, by its number. `side` is a square matrix's. */
const NUMERIC = new Map<number, { storage: Storage; width: number; side?: number }>([
  ...[...SCALARS, ...FLOATS.toReversed()].map((storage, at) => [TYPE.bool + at, { storage, width: 1 }] as const),
  ...[2, 3, 4].map((side) => [11 + side, { storage: Float64Array, width: side * side, side }] as const),
  ...FLOATS.map((storage, at) => [16 + at, { storage, width: 4 }] as const),
  ...[2, 3, 4].flatMap((width) =>
    [...FLOATS, Int32Array].map((storage, at) => [11 + width * 4 + at, { storage, width }] as const),
  ),
  [TYPE.specifier, { storage: Int32Array, width: 1 }],
  [TIME_CODE, { storage: Float64Array, width: 1 }],
]);

/** The parts of a list edit in the order that they are stored, each with its bit in the header. */
const LIST_PARTS = { explicit: 2, add: 4, prepend: 32, append: 64, delete: 8, reorder: 16 };
const IS_EXPLICIT = 1;

const typeOf = (ref: ValueRef): number => Number((ref >> 48n) & 255n);
const payloadOf = (ref: ValueRef): number => Number(BigInt.asUintN(48, ref));

function listEdit<T>(cursor: Cursor, read: () => T): ListEdit<T> {
  const header = cursor.uint8();
  const parts = Object.entries(LIST_PARTS).flatMap(([part, bit]) => (header & bit ? [[part, cursor.list(read)]] : []));
  return { ...(header & IS_EXPLICIT && { explicit: [] }), ...Object.fromEntries(parts) };
}

export interface CrateTables {
  /** The second part of the file's version. */
  minor: number;
  token(index: number): string;
  string(index: number): string;
  path(index: number): string;
}

export class CrateValues {
  private readonly known = new Map<ValueRef, Value>();

  constructor(
    private readonly file: Cursor['file'],
    private readonly tables: CrateTables,
  ) {}

  value(ref: ValueRef): Value {
    return this.known.getOrInsertComputed(ref, () => this.decode(ref));
  }

  samples(ref: ValueRef): Samples {
    if (typeOf(ref) !== TYPE.timeSamples) return { times: [], valueAt: () => null };
    const cursor = this.cursorAt(ref).jump();
    const times = asNumbers(this.value(cursor.word())) ?? [];
    if (cursor.jump().size() !== times.length) throw damagedFile(this.file.path, damageMessages.arrayLength());
    const first = cursor.at;
    return { times, valueAt: (index) => this.value(new Cursor(this.file, first + index * 8).word()) };
  }

  selections(ref: ValueRef): Map<string, string> {
    const cursor = this.cursorAt(ref);
    const text = (): string => this.tables.string(cursor.uint32());
    return new Map(typeOf(ref) === TYPE.variantSelections ? cursor.list(() => [text(), text()] as const) : []);
  }

  /** Paths, references or payloads. */
  targets(ref: ValueRef): ListEdit<Target> {
    const type = typeOf(ref);
    const cursor = this.cursorAt(ref);
    const target = (): Target => {
      const asset = type === TYPE.pathListOp ? '' : this.tables.string(cursor.uint32());
      const path = this.tables.path(cursor.uint32());
      const isTimed = type === TYPE.referenceListOp || (type !== TYPE.pathListOp && this.tables.minor >= 8);
      const timing = isTimed ? { offset: cursor.double(), scale: cursor.double() } : SAME_TIMING;
      // A reference ends with a dictionary of the author's own.
      if (type === TYPE.referenceListOp) cursor.list(() => [cursor.uint32(), cursor.jump().word()]);
      return { asset, path, ...timing };
    };
    if (type === TYPE.payload) return { explicit: [target()].filter(({ asset, path }) => asset || path) };
    if (![TYPE.pathListOp, TYPE.referenceListOp, TYPE.payloadListOp].includes(type)) return {};
    return listEdit(cursor, target);
  }

  ids(ref: ValueRef): ListEdit<number> {
    const cursor = this.cursorAt(ref);
    return typeOf(ref) === TYPE.int64ListOp ? listEdit(cursor, () => Number(BigInt.asIntN(64, cursor.word()))) : {};
  }

  private cursorAt(ref: ValueRef): Cursor {
    return new Cursor(this.file, payloadOf(ref));
  }

  /** A blocked value, and one of a type that shapes no picture, is `null`. */
  private decode(ref: ValueRef): Value {
    const type = typeOf(ref);
    const cursor = this.cursorAt(ref);
    const { token, string } = this.tables;
    if (ref & ARRAY) return payloadOf(ref) ? this.array(ref, cursor) : [];
    if (type === TYPE.token || type === TYPE.asset) return [token(payloadOf(ref))];
    if (type === TYPE.string) return [string(payloadOf(ref))];
    if (type === TYPE.tokenVector) return cursor.list(() => token(cursor.uint32()));
    if (type === TYPE.stringVector) return cursor.list(() => string(cursor.uint32()));
    if (type === TYPE.doubleVector) return this.numbers(cursor, Float64Array, cursor.size());
    if (type === TYPE.layerOffsetVector) return this.numbers(cursor, Float64Array, cursor.size() * 2);

    const numeric = NUMERIC.get(type);
    if (!numeric) return null;
    const { storage, width, side } = numeric;
    if (!(ref & INLINED)) return [...this.numbers(cursor, storage, width)];
    // What does not fit in four bytes is inlined in a narrower type, and a matrix as its diagonal.
    const { buffer } = Uint32Array.of(payloadOf(ref));
    if (storage.BYTES_PER_ELEMENT * width <= 4) return [...(new storage(buffer, 0, width) as Numbers)];
    if (width === 1) return [...(storage === Float64Array ? new Float32Array(buffer) : new Int32Array(buffer))];
    const small = new Int8Array(buffer);
    return Array.from({ length: width }, (_, at) => (side ? (at % (side + 1) ? 0 : small[at % side]!) : small[at]!));
  }

  private array(ref: ValueRef, cursor: Cursor): Value {
    const type = typeOf(ref);
    const { minor, token, string } = this.tables;
    // The first versions stored a rank, and counted in 32 bits.
    if (minor < 5) cursor.uint32();
    const count = minor < 7 ? cursor.uint32() : cursor.size();
    if (type === TYPE.token) return cursor.list(() => token(cursor.uint32()), count);
    if (type === TYPE.string || type === TYPE.asset) return cursor.list(() => string(cursor.uint32()), count);

    const numeric = NUMERIC.get(type);
    if (!numeric) return null;
    const { storage, width } = numeric;
    if (!(ref & COMPRESSED) || count < MIN_COMPRESSED_LENGTH) return this.numbers(cursor, storage, count * width);
    if (!FLOATS.includes(storage)) return cursor.integers(count, storage === BigInt64Array ? 8 : 4);
    // Floats are stored as whole numbers, or as picks from a table.
    if (String.fromCodePoint(cursor.uint8()) === 'i') return cursor.integers(count);
    const table = this.numbers(cursor, storage, cursor.uint32());
    const picks = cursor.integers(count);
    const floats = new Float32Array(picks.buffer);
    for (let at = 0; at < count; at++) floats[at] = table[picks[at]!]!;
    return floats;
  }

  /** A view of the file's own bytes, where they are aligned. */
  private numbers(cursor: Cursor, storage: Storage, length: number): Numbers {
    const stored = cursor.bytes(length * storage.BYTES_PER_ELEMENT);
    this.file.budget.spend('decodedBytes', stored.length);
    const bytes = stored.byteOffset % storage.BYTES_PER_ELEMENT ? new Uint8Array(stored) : stored;
    const values = new storage(bytes.buffer as ArrayBuffer, bytes.byteOffset, length);
    return values instanceof BigInt64Array ? Float64Array.from({ length }, (_, at) => Number(values[at])) : values;
  }
}
