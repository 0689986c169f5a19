import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { halvingsWithin, memoryOf } from '../../src/viewer/engine/budget';
import { SEEDED } from '../support/files';

const side = fc.integer({ min: 1, max: 4096 });
const demands = fc.array(fc.record({ width: side, height: side, area: fc.constantFrom(0, 40_000, 2e6) }), {
  maxLength: 120,
});
const total = (list, halvings) => list.reduce((sum, demand, at) => sum + memoryOf(demand, halvings[at]), 0);

describe("the page's texture budget", () => {
  it('is kept, and costs no detail while everything fits', async () => {
    await fc.assert(
      fc.property(demands, fc.constantFrom(16e6, 160e6, 256e6), (list, budget) => {
        const halvings = halvingsWithin(budget, list);
        expect(total(list, halvings)).toBeLessThanOrEqual(budget + 1);
        expect(halvings.some(Boolean)).toBe(
          total(
            list,
            list.map(() => 0),
          ) > budget,
        );
      }),
      SEEDED,
    );
  });

  it('takes first from viewers that are off screen, then from small ones', () => {
    const list = [0, 40_000, 2e6].map((area) => ({ width: 2048, height: 2048, area }));
    expect(halvingsWithin(46e6, list).map(Boolean)).toEqual([true, false, false]);
    expect(halvingsWithin(30e6, list)).toEqual([5, 1, 0]);
  });
});
