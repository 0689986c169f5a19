import { expect, it } from 'vitest';
import { Keymap } from '../../src/core';

const bindings = [
  { key: 'mod+z', command: { id: 'undo' } },
  { key: 'mod+shift+z', command: { id: 'redo' } },
  { key: 'mod+k', command: { id: 'palette' }, whileTyping: true },
  { key: 'alt+m', command: { id: 'maximise' } },
];
const UP = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

it.each([
  ['a US keyboard', { key: 'z', code: 'KeyZ', ctrlKey: true }, ['undo']],
  ['Shift', { key: 'Z', code: 'KeyZ', ctrlKey: true, shiftKey: true }, ['redo']],
  ['AZERTY, by the printed letter', { key: 'z', code: 'KeyW', ctrlKey: true }, ['undo']],
  ['AZERTY, not by the place', { key: 'w', code: 'KeyZ', ctrlKey: true }, []],
  ['Arabic, by the place', { key: 'ئ', code: 'KeyZ', ctrlKey: true }, ['undo']],
  ['Cmd on a Mac', { key: 'z', code: 'KeyZ', metaKey: true, apple: true }, ['undo']],
  ['Ctrl on a Mac', { key: 'z', code: 'KeyZ', ctrlKey: true, apple: true }, []],
  ['Option on a Mac', { key: 'µ', code: 'KeyM', altKey: true, apple: true }, ['maximise']],
  ['Undo in a text field', { key: 'z', code: 'KeyZ', ctrlKey: true, typing: true }, []],
  ['the palette in a text field', { key: 'k', code: 'KeyK', ctrlKey: true, typing: true }, ['palette']],
])('matches %s', (_, { apple = false, typing = false, ...press }, expected) => {
  expect(new Keymap(() => bindings, apple).match({ ...UP, ...press }, typing).map(({ command }) => command.id)).toEqual(
    expected,
  );
});

it('names the keys as each system does', () => {
  expect([false, true].map((apple) => new Keymap(() => bindings, apple).keycaps({ id: 'redo' }))).toEqual([
    ['Ctrl', 'Shift', 'Z'],
    ['⌘', '⇧', 'Z'],
  ]);
});
