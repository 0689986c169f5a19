import { testEditor } from 'plinth/plugin/testing';
import { expect, it } from 'vitest';
import plugin from '../src';
import rules from '../src/audit';
import { care, columns } from '../src/model';

it('requires a label once an admin says so, and takes one from a spreadsheet', async () => {
  const editor = await testEditor(plugin);
  await editor.execute('care-label.policy', { required: true });
  expect(Object.keys(await editor.audit(rules))).toEqual(['care-label.required']);
  await editor.importRow(columns, { Cleaning: 'Wash by hand' });
  expect(await editor.audit(rules)).toEqual({});
});

it("lets a member use the company's advice, but not change it", async () => {
  const editor = await testEditor(plugin);
  await editor.execute('care-label.policy', { standardAdvice: 'Keep it dry' });
  editor.actAs({ name: 'Warehouse', role: 'MEMBER' });
  await expect(editor.execute('care-label.policy', { standardAdvice: '' })).rejects.toThrow('Your role');
  await editor.execute('care-label.useStandard');
  await editor.execute('care-label.sign');
  expect(editor.read(care)).toMatchObject({ advice: 'Keep it dry', staffNote: '✓ Warehouse' });
});
