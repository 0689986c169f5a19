import type { Edit, Fields, Slice, Strings } from '../core';

/** Fields of a slice that show in the library's table and in the catalogue's spreadsheet. */
export interface Columns {
  kind: 'columns';
  slice: Slice;
  /** An import runs it, with each changed cell as the argument of its field's name. */
  edit: Edit;
  /** Each holds a text, a number, a boolean, a choice or a list of choices. */
  fields: readonly string[];
  /** Export writes the English headers and choices, and import reads those of every language. */
  strings?: Strings;
}

export function defineColumns<T extends Fields>(columns: {
  slice: Slice<T>;
  edit: Edit;
  fields: readonly (keyof T & string)[];
  strings?: Strings;
}): Columns {
  return { kind: 'columns', ...columns };
}
