import { expect, it } from 'vitest';
import { facesOf, sizeInWords } from '../../../src/plugins/variants/viewer-faces';

const SIZES = { S: [1.2, 0.01, 1.7], s: [1.21, 0.01, 1.7], L: [2, 0.01, 2.9] };

it.each([
  ['colours', 'S, s, S red', 'picture, picture, picture'],
  ['sizes', 'S, L', 'words, words'],
  ['sizes with swatches of their own', 'S red, L blue', 'picture, picture'],
  ['colours and one more size', 'S red, S blue, L', 'picture, picture, words'],
  ['one colour in two sizes', 'S red, L red, S blue', 'picture words, picture words, picture'],
  ['colours and sizes without swatches', 'S, S, L', 'picture words, picture words, words'],
])('tells %s apart', (_, given, expected) => {
  const variants = given.split(', ').map((each) => ({ size: SIZES[each[0]], swatch: each.slice(2) }));
  const shown = facesOf(variants).map((face) =>
    Object.keys(face)
      .filter((key) => face[key])
      .join(' '),
  );
  expect(shown.join(', ')).toBe(expected);
});

it('words a size without the thickness of a flat product', () => {
  expect(sizeInWords(SIZES.S, 'metric', 'en')).toBe('120 cm × 170 cm');
  expect(sizeInWords([2, 0.8, 0.9], 'metric', 'en')).toBe('200 cm × 90 cm × 80 cm');
});
