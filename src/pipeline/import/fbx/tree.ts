import { checkLimit } from '../../limits';

/** Each call unpacks a new copy. `kept` says that the copy will stay in memory until the file is read. */
export interface FbxArray {
  length: number;
  array(kept: boolean): ArrayLike<number>;
}

/** An id too large for a number is its digits as text. */
export type FbxValue = number | string | Uint8Array | FbxArray;

/** A record of an FBX file, the same for the binary and the text form. */
export interface FbxRecord {
  name: string;
  values: FbxValue[];
  children: FbxRecord[];
}

export const MAX_RECORD_DEPTH = 64;

export const child = (record: FbxRecord | undefined, name: string): FbxRecord | undefined =>
  record?.children.find((each) => each.name === name);
export const childrenNamed = (record: FbxRecord | undefined, name: string): FbxRecord[] =>
  record?.children.filter((each) => each.name === name) ?? [];

export function textOf(record: FbxRecord | undefined, name: string): string {
  const value = child(record, name)?.values[0];
  return typeof value === 'string' ? value : '';
}

/** How many numbers an array says it has, without unpacking it. */
export function lengthOf(parent: FbxRecord | undefined, name: string): number {
  const values = child(parent, name)?.values ?? [];
  return typeof values[0] === 'object' && 'array' in values[0] ? values[0].length : values.length;
}

/** Counts an array before it is unpacked. Those that are never used, such as tangents, do not count. */
export function unpackCounter(path: string): (bytes: number, kept: boolean) => void {
  let keptBytes = 0;
  let allBytes = 0;
  return (bytes, kept) => {
    checkLimit(path, 'decodedBytes', kept ? (keptBytes += bytes) : bytes);
    checkLimit(path, 'arrayBytes', (allBytes += bytes));
  };
}

/** A copy that is the caller's own. Version 7 has real arrays. Version 6 lists the numbers as the record's values. */
export function unpack(parent: FbxRecord | undefined, name: string, kept = false): ArrayLike<number> {
  const values = child(parent, name)?.values ?? [];
  const [first] = values;
  if (typeof first === 'object' && 'array' in first) return first.array(kept);
  return new Float64Array(values.length).map((_, at) => Number(values[at]));
}

const unpacked = new WeakMap<FbxRecord, ArrayLike<number>>();

/** For an array that may be asked for again. It is unpacked once. */
export function arrayOf(parent: FbxRecord | undefined, name: string): ArrayLike<number> {
  const record = child(parent, name);
  return record ? unpacked.getOrInsertComputed(record, () => unpack(parent, name, true)) : [];
}
