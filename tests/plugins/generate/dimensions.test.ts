import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatSize, nextLarger, parseSize } from '../../../src/plugins/generate/contract/dimensions';

test.each([
  ['160x230', 1.6, 2.3],
  ['160 × 230 cm', 1.6, 2.3],
  ['160CMx230CM', 1.6, 2.3],
  ['160*230 (cm)', 1.6, 2.3],
  ['1,6 x 2,3 m', 1.6, 2.3],
  ['1.600 x 2.300 m', 1.6, 2.3],
  ['1,600 x 2,300 mm', 1.6, 2.3],
  ['1 600 x 2 300 mm', 1.6, 2.3],
  ['1,200 x 1,700.5 mm', 1.2, 1.7005],
  ['1.6E+00 x 2.3 m', 1.6, 2.3],
  ['1600x2300', 1.6, 2.3],
  ['١٦٠ × ٢٣٠ سم', 1.6, 2.3],
  ['80 cm by 3 metres', 0.8, 3],
  ["5' x 8'", 1.524, 2.4384],
  ['5x8 ft.', 1.524, 2.4384],
  ['5’ X 8’ Rectangle', 1.524, 2.4384],
  [`5'3" x 7'7"`, 1.6002, 2.3114],
  [`5'3''x7'7''`, 1.6002, 2.3114],
  ['5′ 3″ × 7′ 7″', 1.6002, 2.3114],
  ["5'3 x 7'7", 1.6002, 2.3114],
  ['5 ft. 3 in. x 7 ft. 7 in.', 1.6002, 2.3114],
  [`2'6" x 10' Runner`, 0.762, 3.048],
  [`7'10" x 10'10"`, 2.3876, 3.302],
  ['24 x 36 in', 0.6096, 0.9144],
  ['24" x 36"', 0.6096, 0.9144],
  ['36"H x 24"W', 0.6096, 0.9144],
  ['8 1/2 x 11 inches', 0.2159, 0.2794],
  ['8½ x 11"', 0.2159, 0.2794],
  ['H70 x W50 cm', 0.5, 0.7],
  ['Large / 160 x 230 cm / Blue', 1.6, 2.3],
  ['Set of 2, 50x70 cm', 0.5, 0.7],
  [`160x230 cm (5'3" x 7'7")`, 1.6, 2.3],
  ["6' Square", 1.8288, 1.8288],
  ['A3', 0.297, 0.42],
])('%s', (text, width, length) => expect(parseSize(text)).toEqual({ size: { width, length } }));

test.each([
  ['Ø 120 cm', { width: 1.2, length: 1.2, shape: 'round' }],
  ['⌀120', { width: 1.2, length: 1.2, shape: 'round' }],
  ["8' Round", { width: 2.4384, length: 2.4384, shape: 'round' }],
  ["Round 8' x 8'", { width: 2.4384, length: 2.4384, shape: 'round' }],
  ['Yuvarlak 160 cm', { width: 1.6, length: 1.6, shape: 'round' }],
  ["5' x 8' Oval", { width: 1.524, length: 2.4384, shape: 'oval' }],
  ['160 x 230 x 1.2 cm', { width: 1.6, length: 2.3, height: 0.012 }],
  ['W 80 x H 75 x D 90 cm', { width: 0.8, length: 0.9, height: 0.75 }],
  ['W80xD90xH75cm', { width: 0.8, length: 0.9, height: 0.75 }],
  ['Ø 120 x 75 cm', { width: 1.2, length: 1.2, height: 0.75, shape: 'round' }],
])('%s', (text, size) => expect(parseSize(text)).toEqual({ size }));

test.each([
  ['5x8', 'noUnit'],
  ['24 x 36', 'noUnit'],
  ['96x120', 'noUnit'],
  ['1.6 x 2.3', 'noUnit'],
  ['8 Round', 'noUnit'],
  ['120 cm', 'oneSide'],
  ['160x230 cm or 200x300 cm', 'several'],
  ['1 x 2 x 3 x 4 m', 'several'],
  ["5' x 8' Round", 'notRound'],
  ['160 x 230 m', 'unlikely'],
  ['0 x 230 cm', 'unlikely'],
  ['-160 x 230 cm', 'unlikely'],
  ['50 x 70 yards', 'noUnit'],
  ['Large', 'unreadable'],
  ['', 'unreadable'],
])('%s is reported', (text, problem) =>
  expect(parseSize(text)).toEqual({
    problem: {
      code: `size.${problem}`,
      values: expect.objectContaining({ text }),
      message: expect.stringContaining(`“${text}”`),
    },
  }),
);

test('a stated unit serves only numbers that have none', () => {
  expect(parseSize('5x8', 'ft').size).toEqual({ width: 1.524, length: 2.4384 });
  expect(parseSize('1 200 x 1 700,5', 'mm').size).toEqual({ width: 1.2, length: 1.7005 });
  expect(parseSize('50x80 cm', 'ft').size).toEqual({ width: 0.5, length: 0.8 });
});

test('reads back what it writes, and never throws', async () => {
  const side = fc.integer({ min: 50, max: 15_000 }).map((millimetres) => millimetres / 1000);
  const sizes = fc.record(
    { width: side, length: side, height: side, shape: fc.constant('oval' as const) },
    { requiredKeys: ['width', 'length'] },
  );
  const options = { seed: 7, numRuns: 300 };
  await fc.assert(
    fc.property(sizes, (size) => void expect(parseSize(formatSize(size)).size).toEqual(size)),
    options,
  );
  const noise = fc.string({ unit: fc.constantFrom(...`0159 x'".,/cmftinwhØ-`), maxLength: 200 });
  await fc.assert(
    fc.property(noise, (text) => {
      const { size, problem } = parseSize(text);
      expect(problem ?? (size.width > 0 && size.length <= 15)).toBeTruthy();
    }),
    options,
  );
});

test('puts a new size before a larger one, unless the sizes have an order of their own', () => {
  const sizes = (...widths) => widths.map((width) => ({ size: { width, length: width } }));
  const [{ size }] = sizes(1.5);
  expect([sizes(1, 2, 3), sizes(1), sizes(2, 1, 3)].map((others) => nextLarger(size, others)?.size.width)).toEqual([
    2,
    undefined,
    undefined,
  ]);
});
