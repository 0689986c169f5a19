import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const TABLES = '(models|releases|pinned_revisions)';
const QUERY = new RegExp(
  `(From|Table|Into|Join)\\(\\s*\\[?'${TABLES}\\b|sql[^\`\\n]*\`[^\`]*\\b(from|update|into|join) "?${TABLES}\\b`,
);
const OWNERS = /^src\/server\/domain\/(models|publishing|library|skus)\//;

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => join('src', path).replaceAll('\\', '/'))
  .filter((path) => /\/(server|cli)\/.*\.ts$/.test(path) && !path.includes('/migrations/'));
const matching = (pattern) => sources.filter((path) => pattern.test(readFileSync(path, 'utf8')));

it('has the tables of models and releases queried only by the folders that own them', () => {
  // The store is matched with its database before any migration runs, so that query suits every version.
  expect(matching(QUERY).filter((path) => !OWNERS.test(path))).toEqual(['src/server/platform/storage/pairing.ts']);
});

it('has JSON columns read through `fromJson`', () => {
  expect(matching(/JSON\.parse\(\w+[?!]?\.\w+!?[) ]/)).toEqual([]);
});
