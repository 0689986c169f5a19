import { testEditor } from 'plinth/plugin/testing';
import { expect, it } from 'vitest';
import plugin from '../src';
import { care } from '../src/model';

it('keeps a label, and undoes it', async () => {
  const editor = await testEditor(plugin);
  await editor.execute('care-label.set', { cleaning: 'wipe' });
  expect(editor.read(care).cleaning).toBe('wipe');
  editor.undo();
  expect(editor.read(care).cleaning).toBe('unknown');
});
