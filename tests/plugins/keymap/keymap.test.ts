import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Keymap } from '../../../src/core';
import {
  applyChanges,
  addBinding,
  NO_CHANGES,
  readChanges,
  readKeymapFile,
  ruleOf,
  removeBinding,
} from '../../../src/plugins/keymap/changes';
import { SEEDED } from '../../support/files';

const KEYMAP = { format: 1, added: [{ key: 'alt+ğ x', command: 'macros.run', args: { macro: 'Işık' } }], removed: [] };
const TEXT = JSON.stringify(KEYMAP, null, 2);
const read = (content) => readKeymapFile(new Blob([content]), 'keys.json', false);
const added = (rule) => JSON.stringify({ format: 1, added: [rule] });

it.each([
  ['as exported', TEXT],
  ['with a BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['with keys as people write them', TEXT.replace('alt+ğ x', ' Alt + Ğ  X'.normalize('NFD'))],
  ['with a rule twice, and no removals', JSON.stringify({ format: 1, added: [...KEYMAP.added, ...KEYMAP.added] })],
])('reads a file %s', async (_, content) => {
  expect(await read(content)).toEqual(KEYMAP);
});

it('refuses a file that is not Unicode, since its keys cannot be told', async () => {
  await expect(read(Buffer.from(added({ key: 'é', command: 'a.b' }), 'latin1'))).rejects.toThrow('not Unicode');
});

it.each(
  [
    ['', 'keys.json is not JSON'],
    ['[{ "key": "ctrl+k", "command": "x" }]', 'not a Plinth keymap'],
    ['{ "format": 2 }', 'needs a later Plinth'],
    ['{ "format": 1, "add": [] }', 'Unknown field: add'],
    [added({ key: 'ctrl+banana', command: 'a.b' }), 'added.0.key: "ctrl+banana" is not a key'],
    [added({ key: 'Ctrl+W', command: 'a.b' }), 'the browser keeps "Ctrl+W"'],
    [added({ key: 'x' }), 'added.0.command'],
    [' '.repeat(1_000_001), 'too large'],
  ].map(([content, cause]) => [cause, content]),
)('refuses a file: %s', async (cause, content) => {
  await expect(read(content)).rejects.toThrow(cause);
});

const undo = { id: 'undo' };
const zoom = { id: 'zoom' };
const inEditor = () => true;
const { defaults } = new Keymap(
  () => [
    { key: 'mod+z', command: undo, when: inEditor },
    { key: 'z', command: zoom, args: { by: 2 } },
  ],
  false,
);
const find = (id) => ({ undo, zoom })[id];

it('gives a new key the scope of the command’s own, and keeps one whose plugin is off', () => {
  const changes = {
    ...NO_CHANGES,
    added: [
      { key: 'u', command: 'undo' },
      { key: 't', command: 'tape' },
    ],
  };
  expect(applyChanges(changes, defaults, find).slice(2)).toMatchObject([{ strokes: ['u'], when: inEditor }]);
  expect(addBinding(changes, { key: 'y', command: 'undo' }, []).added).toHaveLength(3);
});

it('has exactly the keys that were bound last, after any changes and a round trip', async () => {
  const calls = fc.constantFrom({ command: 'undo' }, { command: 'zoom' }, { command: 'zoom', args: { by: 2 } });
  const steps = fc.array(fc.tuple(fc.boolean(), fc.constantFrom('mod+z', 'z', 'g z'), calls));
  const property = fc.property(steps, (all) => {
    const rules = defaults.map(ruleOf);
    const expected = new Set(rules.map((rule) => JSON.stringify(rule)));
    let changes = NO_CHANGES;
    for (const [adds, key, call] of all) {
      changes = (adds ? addBinding : removeBinding)(changes, { key, ...call }, rules);
      expected[adds ? 'add' : 'delete'](JSON.stringify({ key, ...call }));
    }
    const active = applyChanges(readChanges(JSON.parse(JSON.stringify(changes)), false, 'stored'), defaults, find);
    expect(active.map((each) => JSON.stringify(ruleOf(each))).toSorted()).toEqual([...expected].toSorted());
  });
  await fc.assert(property, SEEDED);
});
