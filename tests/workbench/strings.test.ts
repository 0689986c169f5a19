import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'rolldown/utils';
import { describe, expect, it } from 'vitest';
import { parseNumber } from '../../src/workbench/kit/labels';

const SOURCE = join(import.meta.dirname, '../../src');
const paths = readdirSync(SOURCE, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const read = (path) => readFileSync(join(SOURCE, path), 'utf8');
const english = paths.filter((path) => path.endsWith('locales/en.json'));
const ON_NODE = /(^|\/)(server|cli|pipeline)\//;
const PLURAL = /_(zero|one|two|few|many|other)$/;
const keysOf = (path) => [...new Set(Object.keys(JSON.parse(read(path))).map((key) => key.replace(PLURAL, '')))];

/** The names of each text's placeholders. A plural may spell its count out. */
function valuesByKey(path) {
  const values = {};
  for (const [form, text] of Object.entries(JSON.parse(read(path)))) {
    const key = form.replace(PLURAL, '');
    const names = Array.from(text.matchAll(/\{\{(\w+)/g), ([, name]) => name);
    values[key] = [...new Set([...(values[key] ?? []), ...names, ...(key === form ? [] : ['count'])])].toSorted();
  }
  return values;
}

/** Each call such as `t('key', { name })` whose key and values are written out. */
function translationCalls(path) {
  const calls = [];
  const CallExpression = ({ callee, arguments: [key, values] }) => {
    const translates = ['t', 'message', 'error'].includes((callee.property ?? callee).name);
    const given = values ? values.properties?.map((each) => each.key?.name ?? each.key?.value) : [];
    if (translates && typeof key?.value === 'string' && given?.every(Boolean))
      calls.push({ path, key: key.value, given });
  };
  new Visitor({ CallExpression }).visit(parseSync(path, read(path)).program);
  return calls;
}

it.each(english.flatMap((path) => ['tr', 'ar'].map((language) => [path.replace('en.json', `${language}.json`), path])))(
  '%s has every key',
  (path, source) => {
    expect(keysOf(path)).toEqual(keysOf(source));
  },
);

it.each(english)('%s has the same values in each language', (path) => {
  const [en, ...others] = ['en', 'tr', 'ar'].map((language) =>
    valuesByKey(path.replace('en.json', `${language}.json`)),
  );
  for (const other of others) expect(other).toEqual(en);
});

describe('the workbench’s code', () => {
  const files = paths.filter((path) => /^(plugins|workbench|services)\/.*\.tsx?$/.test(path) && !ON_NODE.test(path));
  const known = Object.assign({}, ...english.filter((path) => !ON_NODE.test(path)).map(valuesByKey));

  it('names only keys that have a text', () => {
    const code = files.map(read).join('\n');
    const named = [...code.matchAll(/(?:\b(?:t|error|message)\(|\bid: |\|\| )'([a-z]+\.[\w.]+)'/g)].map(
      ([, key]) => key,
    );
    expect(named.length).toBeGreaterThan(100);
    expect(named.filter((key) => !known[key])).toEqual([]);
  });

  it('has a title and a description of each plugin', () => {
    const { plugins } = JSON.parse(read('../plugins.json'));
    const keys = ['workbench', ...plugins].flatMap((id) => [`plugin.${id}`, `plugin.${id}.about`]);
    expect(keys.filter((key) => !known[key])).toEqual([]);
  });

  it('gives each text its values', () => {
    const calls = files.flatMap(translationCalls).filter(({ key }) => known[key]?.length);
    expect(calls.length).toBeGreaterThan(100);
    expect(calls.filter(({ key, given }) => known[key].some((name) => !given.includes(name)))).toEqual([]);
  });
});

it.each([
  ['0.5', 0.5],
  [' 0,5 ', 0.5],
  ['٠٫٥', 0.5],
  ['-.25', -0.25],
  ['', NaN],
  ['1e3', NaN],
  ['1,000.5', NaN],
])('reads %j as %d', (text, number) => {
  expect(parseNumber(text)).toBe(number);
});

it.each(['account', 'billing'])('names the plans in Arabic in the %s plugin', (plugin) => {
  const texts = Object.values(JSON.parse(read(`plugins/${plugin}/locales/ar.json`)));
  expect(texts.filter((text) => /Basic|Business|Enterprise/.test(text))).toEqual([]);
});

it('isolates an address that ends in a slash in every Arabic text, or the slash would show first', () => {
  const texts = paths
    .filter((path) => /locales\/(messages\.)?ar\.json$/.test(path))
    .flatMap((path) => Object.values(JSON.parse(read(path))));
  expect(texts.filter((text) => /https?:[!-~]*\/(?![!-~\u2069])/.test(text))).toEqual([]);
});
