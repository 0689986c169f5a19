// Text formats are read as bytes: a large model is longer than a string can be, and a string for each number is slow.
import { isUtf8 } from 'node:buffer';
import { modelText } from './model-text';

export interface TextBytes {
  bytes: Buffer;
  /** Decodes a stretch as `modelText` would decode the whole file. */
  textAt: (start: number, end: number) => string;
}

/** Drops a byte order mark, and turns UTF-16 into UTF-8. */
export function textBytes(file: Uint8Array): TextBytes {
  const own = Buffer.from(file.buffer, file.byteOffset, file.length);
  const mark = own.toString('hex', 0, 3);
  const bytes = /^(fffe|feff)/.test(mark) ? Buffer.from(modelText(file)) : own.subarray(mark === 'efbbbf' ? 3 : 0);
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  return { bytes, textAt: (start, end) => bytes.toString(encoding, start, end) };
}

export const byteOf = (character: string): number => character.charCodeAt(0);

/** A table by byte, with 1 for these characters, for space and for control codes. */
export const blanksAnd = (characters: string): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(byte <= 32 || characters.includes(String.fromCharCode(byte))));

/** A number, also as exporters write it in countries with a decimal comma. */
export const numberOf = (word: string): number => Number(word.includes(',') ? word.replace(',', '.') : word);

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const MAX_NUMBER_LENGTH = 400;
const ZERO = 48;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const LETTER_E = 101;

/** As `numberOf`, without making a string for the usual forms. Past 15 digits, the last bit may differ. */
export function numberAt(bytes: Buffer, start: number, end: number): number {
  const negative = bytes[start] === MINUS;
  let at = negative ? start + 1 : start;
  let digits = 0;
  let value = 0;
  let point = -1;
  for (; at < end; at++) {
    const byte = bytes[at]!;
    if (byte >= ZERO && byte <= ZERO + 9) {
      value = value * 10 + (byte - ZERO);
      digits++;
    } else if (point < 0 && (byte === POINT || byte === COMMA)) point = digits;
    else break;
  }
  let power = point < 0 ? 0 : point - digits;
  if (at + 2 < end && (bytes[at]! | 32) === LETTER_E && (bytes[at + 1] === MINUS || bytes[at + 1] === PLUS)) {
    const sign = bytes[at + 1] === MINUS ? -1 : 1;
    let exponent = 0;
    for (at += 2; at < end && bytes[at]! >= ZERO && bytes[at]! <= ZERO + 9; at++)
      exponent = exponent * 10 + bytes[at]! - ZERO;
    power += sign * exponent;
  }
  if (at < end || !digits || digits > 22 || Math.abs(power) > 22)
    return end - start > MAX_NUMBER_LENGTH ? Number.NaN : numberOf(bytes.toString('latin1', start, end));
  const size = power < 0 ? value / POWERS_OF_TEN[-power]! : value * POWERS_OF_TEN[power]!;
  return negative ? -size : size;
}
