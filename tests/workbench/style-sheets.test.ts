// The type checker takes any name for a CSS module's class, so a rule can lose its element unnoticed.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const SOURCE = fileURLToPath(new URL('../../src', import.meta.url));
const PATHS = readdirSync(SOURCE, { recursive: true });
const read = (path) => readFileSync(join(SOURCE, path), 'utf8');
const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

const USES = PATHS.filter((path) => /\.tsx?$/.test(path)).flatMap((path) => {
  const code = read(path);
  return [...code.matchAll(/^import (\w+) from '(.+\.module\.css)'/gm)].map(([, styles, sheet]) => ({
    sheet: join(dirname(path), sheet),
    names: namesIn(code, new RegExp(`(?<![\\w./-])${styles}\\.(\\w+)`, 'g')),
  }));
});

it.each(PATHS.filter((path) => path.endsWith('.module.css')))('%s has just the classes that are used', (path) => {
  const selectors = read(path).replace(/\/\*.*?\*\/|:global\([^)]*\)|\{[^{}]*\}/gs, '');
  const defined = namesIn(selectors, /\.([a-z]\w*)/gi);
  const used = USES.filter(({ sheet }) => sheet === path).flatMap(({ names }) => names);
  expect(new Set(used)).toEqual(new Set(defined));
});
