import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { isReserved, Keymap, keycapsOf, parseKeys, strokesOf } from '../../src/core';

const UP = { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
const ctrl = { ctrlKey: true };
const shift = { shiftKey: true };
const alt = { altKey: true };
const cmd = { metaKey: true };
const onLinux = { getModifierState: (name) => name === 'AltGraph' };
const onWindows = { ...onLinux, ...ctrl, ...alt };
const mac = { apple: true };
const typing = { typing: true };

const KEYS =
  'mod+z,mod+shift+z,alt+m,alt+w,alt+e,e,l,i,shift+i,shift+l,1,shift+7,[,],alt+[,?,mod+/,mod+.,mod+alt+5,mod+alt+e,space';
const bindings = [
  ...KEYS.split(',').map((key) => ({ key, command: { id: key } })),
  ...['mod+k', 'f6', 'q'].map((key) => ({ key, command: { id: key }, whileTyping: true })),
];
const always = () => true;

it.each([
  ['a US keyboard', 'z', 'KeyZ', [ctrl], 'mod+z'],
  ['Shift', 'Z', 'KeyZ', [ctrl, shift], 'mod+shift+z'],
  ['Caps Lock', 'L', 'KeyL', [], 'l'],
  ['a sign that takes Shift', '?', 'Slash', [shift], '?'],
  ['the number pad', '1', 'Numpad1', [], '1'],
  ['the space bar', ' ', 'Space', [], 'space'],
  ['a modifier alone', 'Control', 'ControlLeft', [ctrl], undefined],
  ['AZERTY, by the printed letter', 'z', 'KeyW', [ctrl], 'mod+z'],
  ['AZERTY, not by the place', 'w', 'KeyZ', [ctrl], undefined],
  ['AZERTY, a digit without Shift', '&', 'Digit1', [], '1'],
  ['AZERTY, a digit with Shift', '7', 'Digit7', [shift], 'shift+7'],
  ['AZERTY, the question mark where M would be', '?', 'KeyM', [shift], '?'],
  ['AZERTY, the comma is not M', ',', 'KeyM', [alt], undefined],
  ['AZERTY, the full stop with Shift', '.', 'Comma', [ctrl, shift], 'mod+.'],
  ['AZERTY, a dead key in a bracket’s place', 'Dead', 'BracketLeft', [], '['],
  ['AZERTY, AltGr on Windows', '[', 'Digit5', [onWindows], '['],
  ['AZERTY, AltGr on Linux', '[', 'Digit5', [onLinux], '['],
  ['AZERTY, Alt with AltGr', '[', 'Digit5', [onLinux, alt], 'alt+['],
  ['AltGr is not Ctrl+Alt', '€', 'KeyE', [onWindows], undefined],
  ['Ctrl+Alt is not AltGr', 'e', 'KeyE', [ctrl, alt], 'mod+alt+e'],
  ['Turkish Q, the dotless I', 'ı', 'KeyI', [], 'i'],
  ['Turkish Q, the dotted capital', 'İ', 'Quote', [shift], 'shift+i'],
  ['Turkish Q, Ü in a bracket’s place', 'ü', 'BracketRight', [], ']'],
  ['Turkish Q, the slash on 7', '/', 'Digit7', [ctrl, shift], 'mod+/'],
  ['Turkish Q, the question mark', '?', 'Minus', [shift], '?'],
  ['Turkish F, its own E', 'e', 'KeyD', [], 'e'],
  ['Turkish F, Ğ is not E', 'ğ', 'KeyE', [], undefined],
  ['German, the zoom key is not a bracket', '+', 'BracketRight', [], undefined],
  ['Arabic, by the place', 'ئ', 'KeyZ', [ctrl], 'mod+z'],
  ['Arabic, a sign on a letter key', '/', 'KeyL', [shift], 'shift+l'],
  ['Arabic, its question mark', '؟', 'Slash', [shift], '?'],
  ['Arabic, a letter in the full stop’s place', 'ز', 'Period', [ctrl], 'mod+.'],
  ['Arabic, its digits', '١', 'Digit1', [], '1'],
  ['Cmd on a Mac', 'z', 'KeyZ', [cmd, mac], 'mod+z'],
  ['Ctrl on a Mac', 'z', 'KeyZ', [ctrl, mac], undefined],
  ['Option on a Mac', 'µ', 'KeyM', [alt, mac], 'alt+m'],
  ['Option and a dead key on a Mac', 'Dead', 'KeyE', [alt, mac], 'alt+e'],
  ['Option on a French Mac', '‹', 'KeyZ', [alt, mac, { keyCode: 87 }], 'alt+w'],
  ['a bracket on a French Mac', '[', 'Digit5', [alt, shift, mac], '['],
  ['an input method composing', 'k', 'KeyK', [ctrl, { isComposing: true }], undefined],
  ['an input method starting', 'Process', 'KeyE', [{ keyCode: 229 }], undefined],
  ['Undo in a text field', 'z', 'KeyZ', [ctrl, typing], undefined],
  ['the palette in a text field', 'k', 'KeyK', [ctrl, typing], 'mod+k'],
  ['a function key in a text field', 'F6', 'F6', [typing], 'f6'],
  ['a letter in a text field, whatever its binding says', 'q', 'KeyQ', [typing], undefined],
])('reads %s', (_, key, code, more, expected) => {
  const press = Object.assign({ ...UP, key, code, apple: false, typing: false }, ...more);
  const found = new Keymap(() => bindings, press.apple).press(strokesOf(press, press.apple), press.typing, always);
  expect(found?.[0].command.id).toBe(expected);
});

it('can bind whatever it records, and fires that on the same press', async () => {
  const keys = fc.constantFrom(...'azıİğüçé&1+-/?[ ئ؟€µß', 'Dead', 'ArrowUp', 'F2', 'لا');
  const codes = fc.constantFrom('KeyA', 'KeyM', 'Digit1', 'BracketRight', 'Slash', 'Equal', 'IntlBackslash');
  const held = { ctrlKey: fc.boolean(), metaKey: fc.boolean(), altKey: fc.boolean(), shiftKey: fc.boolean() };
  const presses = fc.record({ key: keys, code: codes, ...held, altGraph: fc.boolean(), apple: fc.boolean() });
  await fc.assert(
    fc.property(presses, ({ apple, altGraph, ...press }) => {
      const meanings = strokesOf({ ...press, getModifierState: () => altGraph }, apple);
      fc.pre(meanings.length > 0);
      expect(parseKeys(meanings[0], apple)).toEqual([meanings[0]]);
      expect(new Keymap(() => [{ key: meanings[0], command: {} }], apple).press(meanings, false, always)).toHaveLength(
        1,
      );
    }),
    { seed: 9, numRuns: 2000 },
  );
});

describe('written keys', () => {
  it.each([
    ['Shift + Ctrl + Z', ['mod+shift+z']],
    [' mod+J  ArrowLeft ', ['mod+j', 'left']],
    ['ctrl++', ['mod+plus']],
    ['Esc', ['escape']],
    ['alt+Ğ', ['alt+ğ']],
  ])('%j', (text, strokes) => expect(parseKeys(text, false)).toEqual(strokes));

  it.each(['', 'mod+', 'hyper+x', 'mod+banana', 'a b c', 'constructor'])('refuses %j', (text) => {
    expect(() => parseKeys(text, false)).toThrow(`"${text}"`);
  });

  it('are named as each system does', () => {
    expect([false, true].map((apple) => keycapsOf(['mod+shift+z', 'left'], apple))).toEqual([
      ['Ctrl', 'Shift', 'Z', ' ', '←'],
      ['⌘', '⇧', 'Z', ' ', '←'],
    ]);
    expect(['mod+w', 'shift+tab', 'alt+w'].map(isReserved)).toEqual([true, true, false]);
  });
});

describe('chords', () => {
  const [one, two, whole] = ['one', 'two', 'whole'].map((id) => ({ id }));
  const chords = [
    { key: 'mod+j 1', command: one },
    { key: 'mod+j 2', command: two, args: { side: 'up' } },
  ];

  it('wait for their second stroke, and swallow a wrong one', () => {
    const keymap = new Keymap(() => chords, false);
    const press = (stroke) => keymap.press([stroke], false, always)?.map(({ command }) => command.id);
    expect(['mod+j', '2', '2', 'mod+j', 'x', '1'].map(press)).toEqual([[], ['two'], undefined, [], [], undefined]);
    expect(keymap.press(['mod+j'], false, () => false)).toBeUndefined();
    expect([keymap.keycaps(two), keymap.keycaps(two, { side: 'up' })]).toEqual([undefined, ['Ctrl', 'J', ' ', '2']]);
  });

  it('clash with a key that would cut them short, and the later one wins', () => {
    const keymap = new Keymap(() => [...chords, { key: 'ctrl+j', command: whole }], false);
    const ids = (list) => list.map(({ command }) => command.id);
    expect(keymap.bindings.map((binding) => ids(keymap.clashes(binding)))).toEqual([
      ['whole'],
      ['whole'],
      ['one', 'two'],
    ]);
    expect(ids(keymap.press(['mod+j'], false, always))).toEqual(['whole']);
  });

  it('go on working beside a plugin’s misspelt key', () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    expect(new Keymap(() => [{ key: 'hyper+x', command: whole }, ...chords], false).bindings).toHaveLength(2);
    expect(logged).toHaveBeenCalledOnce();
  });
});
