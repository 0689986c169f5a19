// Writes the values of a crate file.
import { createHash } from 'node:crypto';
import { toHalf } from '../../half-float';
import { compressIntegers } from './compression';
import { ARRAY, COMPRESSED, INLINED, MIN_COMPRESSED_LENGTH, TYPE, type ValueRef } from './crate-format';
import type { Attribute, Value, ValueType } from './layer';

const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
export const words = (...values: (number | bigint)[]): Uint8Array => bytesOf(BigUint64Array.from(values, BigInt));
export const wordList = (values: readonly bigint[]): Uint8Array => bytesOf(BigUint64Array.from(values));
export const indexList = (values: ArrayLike<number>): Uint8Array => bytesOf(Int32Array.from(values));
export const sized = (block: Uint8Array): Uint8Array => Buffer.concat([words(block.length), block]);

const floats = (values: ArrayLike<number>): Uint8Array => bytesOf(Float32Array.from(values));
const doubles = (values: ArrayLike<number>): Uint8Array => bytesOf(Float64Array.from(values));

const float3 = { id: 24, width: 3, encode: floats };
const float2 = { id: 20, width: 2, encode: floats };
const NUMERIC: Partial<
  Record<ValueType, { id: number; width: number; encode(values: ArrayLike<number>): Uint8Array }>
> = {
  int: { id: TYPE.int, width: 1, encode: indexList },
  float: { id: TYPE.float, width: 1, encode: floats },
  double: { id: TYPE.double, width: 1, encode: doubles },
  matrix4d: { id: 15, width: 16, encode: doubles },
  quatf: { id: 17, width: 4, encode: floats },
  double3: { id: 23, width: 3, encode: doubles },
  half3: { id: 25, width: 3, encode: (values) => bytesOf(Uint16Array.from(values, toHalf)) },
  float4: { id: 28, width: 4, encode: floats },
  float2,
  texCoord2f: float2,
  float3,
  color3f: float3,
  normal3f: float3,
  point3f: float3,
};

const refTo = (type: number, payload: number, flags = 0n): ValueRef => flags | (BigInt(type) << 48n) | BigInt(payload);
export const inlined = (type: number, payload: number): ValueRef => refTo(type, payload >>> 0, INLINED);

/** Numbers each distinct key in the order it is first seen. */
export class Numbering<K> extends Map<K, number> {
  of(key: K): number {
    return this.getOrInsert(key, this.size);
  }
}

/** Appends values to the file, each distinct one once. */
export class CrateValues {
  readonly chunks: Uint8Array[] = [];
  readonly tokens = new Numbering<string>();
  /** A string is stored as an index into a table of token indices. */
  readonly strings = new Numbering<number>();
  private readonly places = new Map<string, number>();

  constructor(public length: number) {
    // A property's name is stored negated, so no name may be token zero.
    this.tokens.of(';-)');
  }

  append(bytes: Uint8Array): number {
    const padding = -this.length & 7;
    const place = this.length + padding;
    this.chunks.push(new Uint8Array(padding), bytes);
    this.length = place + bytes.length;
    return place;
  }

  token(text: string): ValueRef {
    return inlined(TYPE.token, this.tokens.of(text));
  }

  tokenVector(texts: readonly string[]): ValueRef {
    return this.stored(TYPE.tokenVector, [words(texts.length), indexList(texts.map((text) => this.tokens.of(text)))]);
  }

  /** An explicit or a prepending list operation. */
  listOp(type: number, how: 'explicit' | 'prepend', items: readonly number[]): ValueRef {
    return this.stored(type, [
      Uint8Array.of(how === 'explicit' ? 0b11 : 0b100000),
      words(items.length),
      indexList(items),
    ]);
  }

  timeSamples(type: Attribute['type'], { times, values }: NonNullable<Attribute['samples']>): ValueRef {
    const timesRef = this.stored(TYPE.doubleVector, [words(times.length), doubles(times)]);
    // Each 8 is a jump to the very next word: the values themselves are written before.
    return this.stored(TYPE.timeSamples, [
      words(8, timesRef, 8, values.length),
      wordList(values.map((value) => this.value(type, value))),
    ]);
  }

  value(type: Attribute['type'], value: Value): ValueRef {
    if (type.endsWith('[]')) return this.array(type.slice(0, -2) as ValueType, value as ArrayLike<number>);
    if (type === 'token' || type === 'asset') return inlined(TYPE[type], this.tokens.of(value as string));
    if (type === 'string') return inlined(TYPE.string, this.strings.of(this.tokens.of(value as string)));
    if (type === 'bool' || type === 'int') return inlined(TYPE[type], Number(value));
    if (type === 'float') return inlined(TYPE.float, new Uint32Array(Float32Array.of(value as number).buffer)[0]!);
    const { id, encode } = NUMERIC[type as ValueType]!;
    return this.stored(id, [encode(typeof value === 'number' ? [value] : (value as ArrayLike<number>))]);
  }

  private array(type: ValueType, values: ArrayLike<number> | readonly string[]): ValueRef {
    if (type === 'token')
      return this.stored(
        TYPE.token,
        [words(values.length), indexList((values as string[]).map((text) => this.tokens.of(text)))],
        ARRAY,
      );
    const { id, width, encode } = NUMERIC[type]!;
    const numbers = values as ArrayLike<number>;
    const count = words(numbers.length / width);
    if (type === 'int' && numbers.length >= MIN_COMPRESSED_LENGTH)
      return this.stored(id, [count, sized(compressIntegers(numbers))], ARRAY | COMPRESSED);
    return this.stored(id, [count, encode(numbers)], ARRAY);
  }

  private stored(type: number, pieces: Uint8Array[], flags = 0n): ValueRef {
    const bytes = Buffer.concat(pieces);
    const key = createHash('sha256').update(bytes).digest('base64');
    if (!this.places.has(key)) this.places.set(key, this.append(bytes));
    return refTo(type, this.places.get(key)!, flags);
  }
}
