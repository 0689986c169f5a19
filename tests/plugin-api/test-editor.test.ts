import { expect, it } from 'vitest';
import { z } from 'zod';
import * as api from '../../src/plugin-api';
import { testEditor } from '../../src/plugin-api/testing';

const { COMMANDS, defineAction, definePreference, inEditor, MESSAGES, NAVIGATION, PREFERENCES, VIEWPORT } = api;

it('provides every service that the API exports', async () => {
  const editor = await testEditor({ id: 'empty' });
  const tokens = Object.values(api).filter((exported) => typeof exported === 'symbol');
  expect(tokens).toContain(PREFERENCES);
  for (const token of tokens) expect(editor.get(token)).toBeTypeOf('object');
});

it("runs an action that asks, remembers, selects, navigates and uses Plinth's own edits", async () => {
  const opacity = definePreference({ key: 'tidy.opacity', schema: z.number(), fallback: 0.5 });
  const tidy = defineAction({
    id: 'tidy.run',
    when: [inEditor],
    async run(_, get) {
      if (!(await get(MESSAGES).confirm({ title: 'Tidy', text: 'Now?', accept: 'Yes' }))) return;
      await get(COMMANDS).execute('shadows.set', { shadowOpacity: get(PREFERENCES).get(opacity) });
      get(VIEWPORT).select([{ part: 0 }]);
      await get(NAVIGATION).go('/plugins');
    },
  });
  const editor = await testEditor({ id: 'tidy', requires: ['viewport', 'shadows'], commands: [tidy] });
  editor.get(PREFERENCES).set(opacity, 0.25);
  const running = editor.execute('tidy.run');
  editor.answer(true);
  await running;
  expect(editor.settings().shadowOpacity).toBe(0.25);
  expect([editor.get(VIEWPORT).selection, editor.visited()]).toEqual([[{ part: 0 }], ['/plugins']]);
});

it('gives the reason for which a built-in edit is refused, in English', async () => {
  const editor = await testEditor({ id: 'empty' });
  await expect(editor.execute('animations.set', {})).rejects.toThrow(/no animation/i);
});
