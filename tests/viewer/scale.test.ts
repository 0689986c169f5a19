import { expect, it } from 'vitest';
import { scaleOf } from '../../src/viewer/scale';

function scalesOf(...widths) {
  const variants = widths.map((width) => ({ size: [width, 0, width * 1.5] }));
  return variants.map((variant) => Number(scaleOf({ variants }, variant).toFixed(3)));
}

it('shows sizes in proportion to the largest', () => {
  expect(scalesOf(1.2, 2, 0.8)).toEqual([0.6, 1, 0.4]);
});

it('keeps very small sizes usable, and in their order', () => {
  expect(scalesOf(0.01, 0.4, 0.6, 2)).toEqual([0.301, 0.34, 0.36, 1]);
});

it('leaves a product of one size, or of none, as it is', () => {
  expect([...scalesOf(2, 2), ...scalesOf(0)]).toEqual([1, 1, 1]);
});
