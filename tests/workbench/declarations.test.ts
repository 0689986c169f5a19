// What the plugins declare, taken together.
import { expect, it, vi } from 'vitest';
import { plugins } from '../../plugins.json';
import { panelsOf } from '../../src/contracts/layout';
import { isReserved, Keymap } from '../../src/core';
import { faultIn } from '../../src/plugins/keymap/actions';
import { SHIPPED } from '../../src/plugins/layouts/shipped';
import { LANGUAGES } from '../../src/services';
import builtin from '../../src/workbench/builtin';
import { describeArguments } from '../../src/workbench/kit/arguments';
import { TEXTS } from '../support/texts';

// The plugins are written for a browser, and are read here only for what they declare.
vi.hoisted(() => vi.stubGlobal('location', new URL('http://127.0.0.1')));

const MODULES = import.meta.glob('../../src/plugins/*/index.ts', { eager: true, import: 'default' });
const PLUGINS = [builtin, ...plugins.map((id) => MODULES[`../../src/plugins/${id}/index.ts`])];
const all = (kind) => PLUGINS.flatMap((plugin) => plugin[kind] ?? []);

it.each(Object.keys(LANGUAGES))('every command, panel and finder has a title in %s', (language) => {
  const keys = [
    ...all('commands').map(({ id }) => id),
    ...all('panels').map(({ id }) => `panel.${id}`),
    ...all('finders').map(({ title }) => title),
  ];
  const strings = TEXTS[language];
  expect(keys.length).toBeGreaterThan(200);
  expect(keys.filter((key) => !strings[key]?.trim() || strings[key].includes('{{'))).toEqual([]);
});

it('no Arabic title of a command is left in English', () => {
  const strings = TEXTS.ar;
  expect(
    all('commands')
      .filter(({ id }) => !/\p{Script=Arabic}/u.test(strings[id]))
      .map(({ id }) => id),
  ).toEqual([]);
});

it.each(Object.keys(LANGUAGES))('every argument that the palette asks for has a label in %s', (language) => {
  const strings = TEXTS[language];
  const asked = all('commands')
    .filter(({ hidden }) => !hidden)
    .flatMap((command) => {
      const list = describeArguments(command);
      const required = list.filter((argument) => argument.required);
      const names = (required.length || command.kind !== 'edit' ? required : list).map(({ name }) => name);
      return names.map((name) => `${command.id.split('.')[0]}.field.${name}`);
    });
  expect(asked.filter((key) => !strings[key])).toEqual([]);
});

it.each([false, true])('no two default keys clash (on a Mac: %s)', (apple) => {
  const keymap = new Keymap(() => all('keys'), apple);
  expect(keymap.bindings).toHaveLength(all('keys').length);
  const clashes = keymap.bindings.flatMap((binding) =>
    keymap
      .clashes(binding)
      .map((other) => `${binding.key} of ${binding.command.id} and ${other.key} of ${other.command.id}`),
  );
  expect(clashes).toEqual([]);
  expect(keymap.bindings.filter(({ strokes }) => strokes.some(isReserved))).toEqual([]);
});

it('every default key runs a declared command with arguments that it takes', () => {
  const ids = new Set(all('commands').map(({ id }) => id));
  expect(all('keys').filter(({ command, args }) => !ids.has(command.id) || faultIn(command, args))).toEqual([]);
});

it('the layouts that ship name only panels that ship', () => {
  const ids = new Set(all('panels').map(({ id }) => id));
  const named = Object.values(SHIPPED).flatMap((make) => panelsOf(make({ defaultOf: () => null }).root));
  expect(named.filter((id) => !ids.has(id))).toEqual([]);
});
