import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { distinctCorners } from '../../../src/pipeline/geometry/corners';
import { numberAt } from '../../../src/pipeline/import/text-bytes';
import { SEEDED } from '../../support/files';

const read = (word) => numberAt(Buffer.from(`9 ${word}9`), 2, 2 + word.length);

it('reads a number of up to 15 digits from bytes as JavaScript reads it from text', async () => {
  const words = fc.stringMatching(/^[-+]?\d{0,7}(\.\d{0,8})?([eE][-+]?\d{0,3})?x?$/).filter(Boolean);
  await fc.assert(
    fc.property(words, (word) => {
      expect([read(word), read(word.replace('.', ','))]).toEqual([Number(word), Number(word)]);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

it('gives corners one vertex exactly when their values are equal', async () => {
  const values = fc.array(fc.constantFrom(0, -0, 1, 2.5, Number.NaN), { minLength: 40, maxLength: 40 });
  await fc.assert(
    fc.property(values, fc.array(fc.nat(19), { size: 'large' }), (pairs, picks) => {
      const keys = picks.map((pick) => pairs.slice(pick * 2, pick * 2 + 2).join());
      const distinct = [...new Set(keys)];
      const { indices } = distinctCorners([{ values: pairs, picks, width: 2 }]);
      expect([...indices]).toEqual(keys.map((key) => distinct.indexOf(key)));
    }),
    SEEDED,
  );
});
