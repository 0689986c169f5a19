/** An id too large for a number is its digits as text. */
export type FbxValue = number | string | Uint8Array | { array(): ArrayLike<number> };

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

/** Version 7 has real arrays. Version 6 lists the numbers as the record's values. */
export function arrayOf(record: FbxRecord | undefined, name: string): ArrayLike<number> {
  const values = child(record, name)?.values ?? [];
  const [first] = values;
  return typeof first === 'object' && 'array' in first ? first.array() : values.map(Number);
}
