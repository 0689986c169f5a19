import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  checkDocument,
  defineSlice,
  emptyDocument,
  orphanedBakes,
  readSettings,
  readSlice,
  writeSettings,
  writeSlice,
} from '../../src/core';

const first = defineSlice({
  key: 'size',
  scope: 'model',
  baked: true,
  schema: z.object({ centimetres: z.number() }),
  defaults: { centimetres: 0 },
});
const third = defineSlice({
  key: 'size',
  scope: 'model',
  schema: z.object({ width: z.number(), locked: z.boolean() }),
  defaults: { width: 1, locked: true },
  migrations: [({ centimetres }) => ({ metres: centimetres / 100 }), ({ metres }) => ({ width: metres })],
});
const tint = defineSlice({
  key: 'tint',
  scope: 'variant',
  schema: z.object({ hue: z.number() }),
  defaults: { hue: 0 },
});

describe('the document', () => {
  const old = writeSlice(emptyDocument(), first, 0, { centimetres: 180 });

  it('migrates an old slice step by step, and fills in new fields', () => {
    expect(readSlice(old, third, 0)).toEqual({ width: 1.8, locked: true });
  });

  it('refuses a slice from a newer version', () => {
    const newer = writeSlice(old, third, 0, { width: 2, locked: false });
    expect(() => checkDocument(newer, [first])).toThrow(/newer Plinth/);
  });

  it('forgets a slice that is back at its defaults', () => {
    expect(writeSlice(old, first, 0, first.defaults)).toEqual(emptyDocument());
  });

  it('keeps the slice of a plugin that is off, and knows that a baked one would be lost', () => {
    const edited = writeSettings(old, [tint], 0, { hue: 3, centimetres: 5 });
    expect(readSettings(edited, [first, tint], 0)).toEqual({ centimetres: 180, hue: 3 });
    expect([orphanedBakes(edited, []), orphanedBakes(edited, [first])]).toEqual([['size'], []]);
  });
});
