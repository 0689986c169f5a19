import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const QUERY = /(selectFrom|updateTable|insertInto|deleteFrom|Join|===)[( ]+'jobs\b|\b(from|update|into|join) "?jobs\b/;

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path).replaceAll('\\', '/'))
    .filter(
      (path) => path.endsWith('.ts') && !path.includes('/migrations/') && pattern.test(readFileSync(path, 'utf8')),
    );

it("has the queue's table read only by the queue, and by one module for the jobs of models", () => {
  expect(filesIn('src', QUERY).filter((path) => !path.startsWith('src/server/platform/queue/'))).toEqual([
    'src/server/domain/models/model-jobs.ts',
  ]);
});

it('has the queue know no table of models', () => {
  expect(filesIn('src/server/platform/queue', /'models\b|\b(from|join) models\b/)).toEqual([]);
});
