// Reads a layer in OpenUSD's binary format.
import { baseName } from '../../../contracts/files';
import { END_OF_FIELD_SET, MAGIC } from '../../export/usdz/crate-format';
import { damagedFile, Refusal } from '../../refusal';
import { damageMessages } from '../messages';
import { modelText } from '../model-text';
import type { Budget } from './budget';
import { Cursor } from './crate-cursor';
import { CrateSpecs, type Fields, type Path } from './crate-specs';
import { CrateValues } from './crate-values';
import type { Layer } from './layer';
import { usdMessages } from './messages';

/** Version 0.4 dates from 2017, before USDZ. */
const OLDEST_MINOR = 4;

const unreadable = (path: string): Refusal => damagedFile(path, damageMessages.unreadable({ format: 'USD' }));

function item<T>(path: string, list: ArrayLike<T>, index: number): T {
  const found = list[index];
  if (found === undefined) throw unreadable(path);
  return found;
}

function countOf(cursor: Cursor): number {
  const count = cursor.size();
  cursor.file.budget.check('records', count);
  return count;
}

function readTokens(cursor: Cursor): string[] {
  const count = countOf(cursor);
  const length = cursor.size();
  // The text is held as bytes and as strings.
  cursor.file.budget.spend('decodedBytes', length * 2);
  return modelText(cursor.unpacked(length)).split('\0', count);
}

/** The tree is stored depth first. A jump says what follows: -2 nothing, -1 a child, 0 a sibling, or else both. */
function readPaths(cursor: Cursor, token: (index: number) => string): Path[] {
  const { budget } = cursor.file;
  const paths = Array<Path>(countOf(cursor));
  const count = countOf(cursor);
  const indices = cursor.integers(count);
  const elements = cursor.integers(count);
  const jumps = cursor.integers(count);
  const parents = Array<Path | undefined>(count);
  budget.spend('records', count);
  for (const [row, jump] of jumps.entries()) {
    const parent = parents[row];
    const element = elements[row]!;
    const name = parent ? token(Math.abs(element)) : '';
    const step = element < 0 ? `.${name}` : !parent || name.startsWith('{') ? '' : `/${name}`;
    const path = { name, parent, text: (parent?.text ?? '') + step, depth: (parent?.depth ?? -1) + 1 };
    budget.check('nodeDepth', path.depth);
    budget.check('lineLength', path.text.length);
    if (indices[row]! >>> 0 >= paths.length || row + jump >= count) throw unreadable(cursor.file.path);
    paths[indices[row]!] = path;
    if (jump === -1 || jump > 0) parents[row + 1] = path;
    if (jump >= 0) parents[row + (jump || 1)] = parent;
  }
  return paths;
}

/** Gives the fields of the set that starts at an index. */
function readFields(cursor: Cursor, sets: Cursor, token: (index: number) => string): (start: number) => Fields {
  const { path, budget } = cursor.file;
  const count = countOf(cursor);
  const names = cursor.integers(count);
  const refs = new BigUint64Array(cursor.unpacked(count * 8).buffer);
  const members = sets.integers(sets.size());
  return (start) => {
    const fields: Fields = new Map();
    for (let at = start; item(path, members, at) !== END_OF_FIELD_SET; at++) {
      budget.spend('records');
      fields.set(token(item(path, names, members[at]!)), refs[members[at]!]!);
    }
    return fields;
  };
}

export function parseCrate(path: string, bytes: Uint8Array, budget: Budget): Layer {
  const file = { path, bytes, budget };
  const header = new Cursor(file, MAGIC.length);
  const [major, minor = 0] = header.bytes(8);
  if (major || minor < OLDEST_MINOR)
    throw new Refusal(usdMessages.version({ file: baseName(path), version: `${major}.${minor}` }));
  const contents = new Cursor(file, header.size());
  const sections = new Map(
    contents.list(() => {
      const name = modelText(contents.bytes(16)).split('\0')[0];
      const start = contents.size();
      contents.size();
      return [name, start];
    }),
  );
  const section = (name: string): Cursor => new Cursor(file, item(path, [sections.get(name)], 0)!);

  const tokens = readTokens(section('TOKENS'));
  const token = (index: number): string => item(path, tokens, index);
  const stringTable = section('STRINGS');
  const strings = stringTable.list(() => token(stringTable.uint32()));
  const paths = readPaths(section('PATHS'), token);
  const fieldsAt = readFields(section('FIELDS'), section('FIELDSETS'), token);
  const values = new CrateValues(file, {
    minor,
    token,
    string: (index) => item(path, strings, index),
    // The empty path has a number, but no place in the tree.
    path: (index) => paths[index]?.text ?? '',
  });

  const table = section('SPECS');
  const count = countOf(table);
  const places = table.integers(count);
  const fieldSets = table.integers(count);
  const types = table.integers(count);
  const specs = new CrateSpecs(file, values, fieldsAt);
  const rows = Array.from(places, (place, row) => ({ row, place: item(path, paths, place) }));
  for (const { row, place } of rows.toSorted((a, b) => a.place.depth - b.place.depth))
    specs.add(place, types[row]!, fieldSets[row]!);
  return specs.layer;
}
