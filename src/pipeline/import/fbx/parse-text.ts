import { NumberList } from '../number-list';
import { checkLimit } from '../../limits';
import { damagedFile, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { blanksAnd, byteOf, numberAt, type TextBytes } from '../text-bytes';
import { MAX_RECORD_DEPTH, unpackCounter, type FbxArray, type FbxRecord, type FbxValue } from './tree';

const SEPARATES = blanksAnd(',');
const ENDS_WORD = blanksAnd(',;"{}:');
const COMMENT = byteOf(';');
const QUOTE = byteOf('"');
const OPEN = byteOf('{');
const CLOSE = byteOf('}');
const COLON = byteOf(':');
const STAR = byteOf('*');
const LF = byteOf('\n');
const CR = byteOf('\r');

function lineEnd(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return at;
}

function wordEnd(bytes: Buffer, from: number): number {
  let at = from + 1;
  while (at < bytes.length && !ENDS_WORD[bytes[at]!]) at++;
  return at;
}

/** The numbers of `a: 1,2,3`. */
function numbersIn(bytes: Buffer, most: number): Float64Array {
  const numbers = new NumberList(Float64Array);
  for (let at = 0; at < bytes.length && numbers.length < most;) {
    if (bytes[at] === COMMENT) at = lineEnd(bytes, at);
    else if (ENDS_WORD[bytes[at]!]) at++;
    else {
      const end = wordEnd(bytes, at);
      if (bytes[end] !== COLON && (numbers.length || bytes[at] !== byteOf('a'))) numbers.push(numberAt(bytes, at, end));
      at = end;
    }
  }
  return numbers.array;
}

export function parseText(path: string, { bytes, textAt }: TextBytes): FbxRecord {
  const open: FbxRecord[] = [{ name: '', values: [], children: [] }];
  const countUnpacked = unpackCounter(path);
  let current: FbxRecord | undefined;
  let records = 0;
  let values = 0;
  let at = 0;

  const find = (byte: number): number => {
    const found = bytes.indexOf(byte, at);
    if (found < 0) throw truncatedFile(path);
    return found;
  };
  const add = (value: FbxValue): void => {
    checkLimit(path, 'decodedBytes', (values += Float64Array.BYTES_PER_ELEMENT));
    current?.values.push(value);
  };

  /** Version 7 writes an array as `Name: *count { a: 1,2,3 }`. It is parsed only when it is used. */
  function array(length: number): FbxArray {
    const start = at;
    let end = find(CLOSE!);
    // The brace may be in a comment.
    for (let comment; (comment = bytes.subarray(at, end).indexOf(COMMENT!)) >= 0;) {
      at = lineEnd(bytes, at + comment);
      if (at > end) end = find(CLOSE!);
    }
    at = end + 1;
    return {
      length,
      array(kept) {
        countUnpacked(length * Float64Array.BYTES_PER_ELEMENT, kept);
        const numbers = numbersIn(bytes.subarray(start, end), length + 1);
        if (numbers.length !== length) throw damagedFile(path, damageMessages.arrayCount());
        return numbers;
      },
    };
  }

  function word(): void {
    const start = at;
    const end = (at = wordEnd(bytes, at));
    const number = bytes[start]! > COLON! || bytes[start] === STAR ? Number.NaN : numberAt(bytes, start, end);
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return add(number);
    checkLimit(path, 'lineLength', end - start);
    const text = textAt(start, end);
    while (bytes[at] === byteOf(' ') || bytes[at] === byteOf('\t')) at++;
    if (bytes[at] !== COLON) return add(Number.isNaN(number) || /^-?\d+$/.test(text) ? text : number);
    at++;
    checkLimit(path, 'records', ++records);
    open.at(-1)!.children.push((current = { name: text, values: [], children: [] }));
  }

  while (at < bytes.length) {
    const byte = bytes[at]!;
    if (SEPARATES[byte]) at++;
    else if (byte === COMMENT) at = lineEnd(bytes, at);
    else if (byte === QUOTE) {
      const start = ++at;
      at = find(QUOTE) + 1;
      add(textAt(start, at - 1).replaceAll('&quot;', '"'));
    } else if (byte === OPEN) {
      at++;
      if (!current || open.length >= MAX_RECORD_DEPTH) throw damagedFile(path, damageMessages.recordNesting());
      const count = current.values.length === 1 && /^\*(\d+)$/.exec(String(current.values[0]));
      if (count) current.values = [array(Number(count[1]))];
      else open.push(current);
      current = undefined;
    } else if (byte === CLOSE) {
      at++;
      if (open.length === 1) throw damagedFile(path, damageMessages.recordNotOpen());
      open.pop();
      current = undefined;
    } else word();
  }
  if (open.length > 1) throw truncatedFile(path);
  return open[0]!;
}
