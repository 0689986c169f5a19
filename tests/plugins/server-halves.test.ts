// What a plugin's server half declares is its own. The import rules cannot see a table's or a setting's name.
import { describe, expect, it } from 'vitest';
import { DECLARED } from '../../src/server/features';

const read = (files) => Object.entries(files).map(([path, text]) => ({ path: path.replace('../../src/', ''), text }));
const SOURCES = read(
  import.meta.glob(['../../src/**/*.{ts,tsx}', '!../../src/server/platform/database/migrations/*'], {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);
const BROWSER = Object.values(import.meta.glob('../../src/plugins/*/index.ts', { eager: true, import: 'default' }));
const HALVES = DECLARED.filter(({ plugin }) => plugin);

const requiredBy = (plugins, id) =>
  (plugins.find((each) => (each.plugin ?? each.id) === id)?.requires ?? []).flatMap((other) => [
    other,
    ...requiredBy(plugins, other),
  ]);

const sourcesOf = (plugin) => SOURCES.filter(({ path }) => path.startsWith(`plugins/${plugin}/`));

function tablesOf(plugin) {
  const blocks = sourcesOf(plugin).flatMap(({ text }) => text.match(/^ {2}interface Tables \{$[^]*?^ {2}\}/gm) ?? []);
  return blocks.flatMap((block) => block.match(/(?<=^ {4})\w+(?=:)/gm));
}

it('finds the halves and their tables', () => {
  expect(tablesOf('billing')).toContain('credit_entries');
  expect(HALVES.map(({ plugin }) => plugin)).toEqual(expect.arrayContaining(['quote', 'options', 'shopify']));
});

describe.each(HALVES)('the server half of $plugin', ({ plugin, settings, ...half }) => {
  it('is off whenever its workbench half is', () => {
    expect(BROWSER.map(({ id }) => id)).toContain(plugin);
    expect(requiredBy(HALVES, plugin)).toEqual(expect.arrayContaining([...new Set(requiredBy(BROWSER, plugin))]));
  });

  it('alone reads its settings and its tables', () => {
    const uses = [
      ...Object.keys(settings?.shape ?? {}).map((name) => new RegExp(`\\b${name}\\b`)),
      ...tablesOf(plugin).map(
        (name) => new RegExp(`(From|Into|Table|Join|rows)\\(\\s*'${name}[' ]|\\b(from|join) ${name} `),
      ),
    ];
    const others = SOURCES.filter(({ path }) => !path.startsWith(`plugins/${plugin}/`));
    const code = others.map(({ path, text }) => ({ path, text: text.replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, '') }));
    expect(code.filter(({ text }) => uses.some((use) => use.test(text))).map(({ path }) => path)).toEqual([]);
  });

  it('declares each job and task that it has', () => {
    const kinds = sourcesOf(plugin).flatMap(({ text }) => text.match(/^export const \w+: (Job|Task)Kind\b/gm) ?? []);
    expect([...(half.jobs ?? []), ...(half.tasks ?? [])]).toHaveLength(kinds.length);
  });
});
