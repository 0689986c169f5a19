import { expect, it } from 'vitest';
import { applyEdit, emptyDocument } from '../../../src/core';
import { animation, set } from '../../../src/plugins/animations/model';

const factsWith = (...names) => ({ animations: names.map((name, key) => ({ key, name })) });

it('refuses an animation that the model lacks', () => {
  expect(() => applyEdit(emptyDocument(), set, { animationKey: 1 }, factsWith('Open'), 0)).toThrow(
    'There is no animation 1',
  );
});

it('finds the chosen animation in a new source by its name, or says that it is lost', () => {
  const lost = [];
  const carried = (to) =>
    animation.carryOver(
      { animationKey: 1 },
      { from: factsWith('Open', 'Fold'), to, lose: (_, name) => lost.push(name) },
    ).animationKey;
  expect([carried(factsWith('Fold', 'Open')), carried(factsWith('Open', 'Spin')), lost]).toEqual([0, 'auto', ['Fold']]);
});
