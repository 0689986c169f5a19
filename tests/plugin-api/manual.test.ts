import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8').replaceAll('\r\n', '\n');

it("shows the care label's own files in the manual", () => {
  const opening = read('docs/plugins.md').split('\n## ')[1];
  const blocks = [...opening.matchAll(/`((?:src|tests)\/[\w./]+)`[^\n]*\n\n```\w+\n([^]*?)```/g)];
  expect(blocks).toHaveLength(opening.match(/^```(tsx?|json)$/gm).length);
  expect(blocks.map(([, path]) => path)).toContain('src/viewer.ts');
  for (const [, path, code] of blocks) expect([path, code]).toEqual([path, read('examples/care-label', path)]);
});

it.each(['care-label', 'starter'])('has each text of the example %s in every language', (name) => {
  const folder = `examples/${name}/src/locales`;
  const keys = readdirSync(join(ROOT, folder)).map((file) => Object.keys(JSON.parse(read(folder, file))));
  expect(keys).toEqual([keys[0], keys[0], keys[0]]);
});
