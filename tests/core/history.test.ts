import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { History } from '../../src/core';
import { SEEDED } from '../support/files';

it('behaves as two stacks for any run of edits, undos and redos', async () => {
  const moves = fc.array(fc.constantFrom('edit', 'undo', 'redo'), { maxLength: 60 });
  const property = fc.property(moves, (run) => {
    const history = new History(0);
    let past = [0];
    let future = [];
    run.forEach((move, at) => {
      if (move === 'edit') {
        history.push('edit', at + 1);
        past = [...past, at + 1];
        future = [];
      } else {
        history[move]();
        if (move === 'undo' && past.length > 1) future.push(past.pop());
        if (move === 'redo' && future.length) past.push(future.pop());
      }
      expect([history.current, history.canUndo, history.canRedo]).toEqual([
        past.at(-1),
        past.length > 1,
        future.length > 0,
      ]);
    });
  });
  await fc.assert(property, SEEDED);
});

it('forgets the oldest steps past 500, and can still undo to the oldest that it kept', () => {
  const history = new History(0);
  for (let state = 1; state <= 520; state++) history.push('edit', state);
  while (history.canUndo) history.undo();
  expect(history.current).toBe(20);
});

it('groups any number of steps into one, and keeps none of a group that fails', async () => {
  const history = new History(0);
  history.push('edit', 1);
  await history.group('many', async () => {
    for (let state = 2; state <= 600; state++) history.push('edit', state);
  });
  expect(history.steps).toEqual([
    { command: 'edit', state: 1 },
    { command: 'many', state: 600 },
  ]);
  history.undo();
  const failing = history.group('failing', () => {
    history.push('edit', 7);
    throw new Error('halfway');
  });
  await expect(failing).rejects.toThrow('halfway');
  expect([history.current, history.canRedo]).toEqual([1, true]);
  history.undo();
  expect(history.current).toBe(0);
});
