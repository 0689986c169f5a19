import { expect, it } from 'vitest';
import { z } from 'zod';
import { fromJson, toJson } from '../../../src/server/platform/database/json';

it('stores plain JSON, and reads a missing row or value as undefined', () => {
  const row = { colours: toJson(['red']), source: null };
  expect(row.colours).toBe('["red"]');
  expect([fromJson(row, 'colours'), fromJson(row, 'source')]).toEqual([['red'], undefined]);
  expect(fromJson(undefined as typeof row | undefined, 'colours')).toBeUndefined();
});

it.each(['{"variants": [', '', 'null', '7'])('names the column and the row that hold %j', (document) => {
  expect(() => fromJson({ id: 'chair', document }, 'document')).toThrow(
    'The database column "document" is damaged in the row with id chair',
  );
});

it('reads whatever a schema allows, and nothing else', () => {
  expect(fromJson({ value: '"tr"' }, 'value', z.string() as never)).toBe('tr');
  expect(() => fromJson({ value: '{}' }, 'value', z.string() as never)).toThrow('"value" is damaged');
});
