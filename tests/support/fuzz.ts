// Seeded changes to good files. FUZZ_SEED and FUZZ_TIMES make a longer hunt: see docs/testing.md.
import * as fc from 'fast-check';
import { SEEDED } from './files';

export const fuzzing = (numRuns) => ({
  seed: Number(process.env.FUZZ_SEED ?? SEEDED.seed),
  numRuns: numRuns * Number(process.env.FUZZ_TIMES ?? 1),
  timeout: 10_000,
});

const place = fc.noBias(fc.nat());
const changed = (start, change, edit) =>
  fc
    .array(fc.tuple(place, change), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((value, [at, how]) => edit(value, at, how), start));

const WORDS = [
  0, 1, 2, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff, 0x7f800000, 0x7fc00000,
];
const wordOf = (value) => Buffer.from(Uint32Array.of(value).buffer);

/** Overwrites a byte or a word, or cuts, drops or repeats a stretch. `within` keeps the changes to a header. */
export function changedBytes(bytes, within = Infinity) {
  const patch = fc.oneof(fc.constantFrom(...WORDS).map(wordOf), fc.uint8Array({ minLength: 1, maxLength: 1 }));
  const change = fc.oneof({ arbitrary: patch, weight: 6 }, fc.constantFrom('cut', 'drop', 'repeat'));
  return changed(Buffer.from(bytes), change, (file, far, how) => {
    const at = far % (Math.min(file.length, within) || 1);
    const rest = { cut: [], drop: [file.subarray(at + 7)], repeat: [file.subarray(at >> 1)] }[how];
    return Buffer.concat([file.subarray(0, at), ...(rest ?? [how, file.subarray(at + how.length)])]);
  });
}

const NUMBERS = [0, -1, 0.5, 3, 255, 65_536, 2 ** 31, 2 ** 53, 1e39, 1e308, -1e308, 5e-324];
const NAMES = ['', ' ', '__proto__', 'constructor', '../..', '\0', '\ud800', '\r\n', '%', '"', 'é'.repeat(300)];
const TOKENS = [
  ...NUMBERS.map(String),
  ...NAMES,
  'NaN',
  'Infinity',
  '1e999',
  '\n',
  '\\\n',
  '/',
  '//',
  '{',
  '}',
  '#',
  ',',
  ':',
  ';',
  '*9',
];

/** Replaces a word by an odd one, or by another of the same text. */
export function changedText(text) {
  const tokens = text.split(/([\s,/]+)/);
  return changed(tokens, fc.oneof(fc.constantFrom(...TOKENS), fc.constantFrom(...tokens)), (list, at, token) =>
    list.with(at % list.length, token),
  ).map((list) => list.join(''));
}

/** As `changedText`, but keeps the punctuation, so that the change gets past a strict syntax. */
export function changedValues(text) {
  const tokens = text.split(/((?<=["'>(,\s])[-#\w.]+(?=["'<),\s]))/);
  const values = tokens.filter((_, at) => at % 2);
  const odd = fc.oneof(
    fc.constantFrom(...NUMBERS.map(String), '', '$', 'NaN', 'constructor'),
    fc.constantFrom(...values),
  );
  return changed(tokens, odd, (list, at, value) => list.with((at % values.length) * 2 + 1, value)).map((list) =>
    list.join(''),
  );
}

/** Overwrites what stands at a number, and moves nothing: for formats with fixed columns. */
export function changedColumns(text) {
  const numbers = [...text.matchAll(/\d+/g)].map(({ 0: digits, index }) => index + digits.length);
  const odd = fc.oneof(
    fc.nat(20).map(String),
    fc.constantFrom('-1', '124', '308', '402', '408', '99999', '9H', ';', ' ', 'é'),
  );
  return changed(text, odd, (file, at, word) => {
    const end = numbers[at % numbers.length];
    return file.slice(0, Math.max(0, end - word.length)) + word + file.slice(end);
  });
}

export const ODD_VALUES = [
  ...NUMBERS,
  ...NAMES,
  null,
  undefined,
  true,
  [],
  {},
  [[]],
  [null],
  [-1, -1, -1],
  { length: 1e9 },
];

export function* pathsIn(value, path = []) {
  if (path.length) yield path;
  if (value && typeof value === 'object' && !Buffer.isBuffer(value))
    for (const key of Object.keys(value)) yield* pathsIn(value[key], [...path, key]);
}

/** A copy with one value replaced. A path that is no longer there changes nothing. */
export function withValue(tree, [key, ...rest], value) {
  if (key === undefined) return value;
  if (!tree || typeof tree !== 'object') return tree;
  return Object.assign(tree.slice?.() ?? { ...tree }, { [key]: withValue(tree[key], rest, value) });
}

/** Replaces any value of a tree, a leaf or a branch. */
export function changedTree(tree, values = ODD_VALUES, paths = [...pathsIn(tree)]) {
  return changed(tree, fc.constantFrom(...values), (value, at, odd) => withValue(value, paths[at % paths.length], odd));
}
