import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseNumber } from '../../src/workbench/kit/labels';

const SOURCE = join(import.meta.dirname, '../../src');
const paths = readdirSync(SOURCE, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const read = (path) => readFileSync(join(SOURCE, path), 'utf8');
const english = paths.filter((path) => path.endsWith('locales/en.json'));
const PLURAL = /_(zero|one|two|few|many|other)$/;
const keysOf = (path) => [...new Set(Object.keys(JSON.parse(read(path))).map((key) => key.replace(PLURAL, '')))];

it.each(english.flatMap((path) => ['tr', 'ar'].map((language) => [path.replace('en.json', `${language}.json`), path])))(
  '%s has every key',
  (path, source) => {
    expect(keysOf(path)).toEqual(keysOf(source));
  },
);

it('has a translation for every key that the code names', () => {
  const code = paths
    .filter((path) => /^(plugins|workbench|services)\/.*\.tsx?$/.test(path))
    .map(read)
    .join('\n');
  const named = [...code.matchAll(/(?:\bt\(|\bid: |\|\| )'([a-z]+\.[\w.]+)'/g)].map(([, key]) => key);
  const known = new Set(english.flatMap(keysOf));
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((key) => !known.has(key))).toEqual([]);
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
