import { expect, it } from 'vitest';
import { readLength } from '../../src/contracts/length';
import { rounded } from '../support/pipeline';

it.each([
  ['180', 1.8],
  ['180cm', 1.8],
  [' 1,8 M ', 1.8],
  ['1800 mm.', 1.8],
  ['1,800 mm', 1.8],
  ['1.800 mm', 1.8],
  ['1 800 mm', 1.8],
  ['1,800.5 mm', 1.8005],
  ['1,800 m', 1.8],
  ['0,125 cm', 0.0013],
  ['1.125 in', 0.0286],
  ['70 1/2"', 1.7907],
  ['-20', -0.2],
  ['١٨٠ سم', 1.8],
  ['6ft', 1.8288],
  ['72"', 1.8288],
  [`5'11"`, 1.8034],
  ['5′ 11″', 1.8034],
  ['5 ft 11 in', 1.8034],
])('reads %j as %d m', (text, metres) => {
  expect(rounded([readLength(text, 'cm').metres])).toEqual([metres]);
});

it.each(['', 'wide', '3 furlongs', '1.2.3'])('takes %j for no length', (text) => {
  expect(readLength(text, 'cm').problem.code).toBe('length.unreadable');
});

it('asks where both readings are likely, and where there is no unit', () => {
  expect(readLength('1,200', 'cm').problem.message).toBe('Is “1,200” 1200 cm or 1.2 cm? Write the one that you mean.');
  expect(readLength('40').problem.code).toBe('length.noUnit');
});
