import { expect, it } from 'vitest';
import { formatLength, ruledSize } from '../../src/stage/dimensions';

it.each([
  [1.8, 'metric', 'en', 1.8, '180 cm'],
  [0.02, 'metric', 'en', 1.8, '2 cm'],
  [0.0215, 'metric', 'tr', 0.0215, '21,5 mm'],
  [12.345, 'metric', 'en', 12.345, '12.35 m'],
  [1.8, 'imperial', 'en', 1.8, '70.9 in'],
])('writes %d m in %s units for %s, beside a side of %d m', (metres, units, locale, longest, text) => {
  expect(formatLength(metres, units, locale, longest)).toBe(text);
});

it.each([
  ['a rug without its fringes', [1.6, 0.01, 2.46], [1.6, 0, 2.3], [1.6, 0.01, 2.3]],
  ['a rug of no stated size', [1.6, 0.01, 2.46], [0, 0, 0], [1.6, 0.01, 2.46]],
  ['a rug that was turned since', [2.3, 0.01, 1.6], [1.6, 0, 2.3], [2.3, 0.01, 1.6]],
  ['a rug that is far larger than stated', [1.6, 0.01, 3.3], [1.6, 0, 2.3], [1.6, 0.01, 3.3]],
  ['all of a sofa', [2.1, 0.8, 0.9], [2, 0.8, 0.9], [2.1, 0.8, 0.9]],
])('measures %s', (_, size, stated, ruled) => {
  expect(ruledSize(size, stated)).toEqual(ruled);
});
