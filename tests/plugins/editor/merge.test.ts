import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { documentSchema } from '../../../src/contracts/document';
import { defineSlice, emptyDocument, readSettings, withRetired, writeSettings } from '../../../src/core';
import { mergeDocuments } from '../../../src/plugins/editor/merge';

const number = z.number();
const slices = [
  defineSlice({
    key: 'lens',
    scope: 'model',
    schema: z.object({ fov: number, zoom: number }),
    defaults: { fov: 0, zoom: 0 },
  }),
  defineSlice({
    key: 'paint',
    scope: 'variant',
    schema: z.object({ gloss: number, tints: z.record(z.string(), number) }),
    defaults: { gloss: 0, tints: {} },
  }),
];
const SOURCE = `${'a'.repeat(24)}.json`;

const set = (document, fields, variant = 0) => writeSettings(document, slices, variant, fields);
const withVariants = (document, ...variants) => ({ ...document, variants });
const blank = (index) => ({ index, slices: {} });
const base = withVariants(emptyDocument(), blank(0), blank(1), blank(2));
const merge = (mine, theirs, winners?) => mergeDocuments({ base, mine, theirs }, slices, winners);
const indicesOf = ({ document }) => document.variants.map(({ index }) => index);

describe('merging', () => {
  it('keeps both where different slices, fields or entries were changed', () => {
    const mine = set(set(base, { fov: 1, tints: { seat: 1 } }), { gloss: 5 }, 1);
    const { document, changes } = merge(mine, set(base, { zoom: 2, tints: { legs: 2 } }));
    expect(readSettings(document, slices, 0)).toEqual({ fov: 1, zoom: 2, gloss: 0, tints: { seat: 1, legs: 2 } });
    expect(readSettings(document, slices, 1).gloss).toBe(5);
    expect(changes.map(({ id, by }) => `${id} ${by}`)).toEqual(['model/lens both', '0/paint both', '1/paint mine']);
  });

  it('gives the winner of a clash only what both changed', () => {
    const mine = set(base, { fov: 1, zoom: 3 });
    const theirs = set(base, { fov: 2 });
    expect(merge(mine, theirs).changes).toMatchObject([{ id: 'model/lens', by: 'clash' }]);
    expect(readSettings(merge(mine, theirs).document, slices, 0)).toMatchObject({ fov: 1, zoom: 3 });
    expect(readSettings(merge(mine, theirs, { 'model/lens': 'theirs' }).document, slices, 0)).toMatchObject({
      fov: 2,
      zoom: 3,
    });
  });

  it('keeps both of two new variants that took the same index', () => {
    const added = withVariants(base, ...base.variants, blank(3));
    const { document } = merge(set(added, { gloss: 1 }, 3), set(added, { gloss: 2 }, 3));
    expect([3, 4].map((index) => readSettings(document, slices, index).gloss)).toEqual([2, 1]);
  });

  it('does not give a new variant the index of one that the other side added and deleted', () => {
    const mine = withVariants(base, ...base.variants, blank(3));
    expect(merge(mine, { ...base, retired: [3] }).document).toMatchObject({
      variants: [0, 1, 2, 4].map(blank),
      retired: [3],
    });
  });

  it('asks about a variant that one edited and the other deleted or gave another model', () => {
    const edited = set(base, { gloss: 1 }, 1);
    const deleted = withVariants(base, blank(0), blank(2));
    expect(indicesOf(merge(base, deleted))).toEqual([0, 2]);
    expect(indicesOf(merge(edited, deleted))).toEqual([0, 1, 2]);
    expect(indicesOf(merge(edited, deleted, { 1: 'theirs' }))).toEqual([0, 2]);
    const replaced = withVariants(base, blank(0), { ...blank(1), source: SOURCE }, blank(2));
    expect(merge(edited, replaced).changes).toMatchObject([{ variant: 1, by: 'clash' }]);
    expect(merge(edited, replaced, { 1: 'theirs' }).document).toEqual(replaced);
  });

  it('takes the order of whoever changed it', () => {
    const [turned, other] = [
      [2, 0, 1],
      [0, 2, 1],
    ].map((order) => withVariants(base, ...order.map(blank)));
    expect(indicesOf(merge(turned, withVariants(base, ...base.variants, blank(3))))).toEqual([2, 0, 1, 3]);
    expect(indicesOf(merge(set(base, { fov: 1 }), turned))).toEqual([2, 0, 1]);
    expect(indicesOf(merge(turned, other, { order: 'theirs' }))).toEqual([0, 2, 1]);
  });

  it('gives a valid document, and exactly the edits of one side when the other made none', async () => {
    const small = fc.integer({ min: 0, max: 2 });
    const edited = fc
      .tuple(
        fc.shuffledSubarray([0, 1, 2, 3, 4]),
        fc.array(fc.tuple(fc.constantFrom('fov', 'zoom', 'gloss'), small, fc.nat())),
      )
      .map(([some, edits]) => {
        const order = [...new Set([...some, 0])];
        const start = withRetired(withVariants(base, ...order.map(blank)), base);
        return edits.reduce((next, [name, value, at]) => set(next, { [name]: value }, order[at % order.length]), start);
      });
    const holds = fc.property(edited, edited, (mine, theirs) => {
      expect(merge(mine, base).document).toEqual(mine);
      expect(merge(base, theirs).document).toEqual(theirs);
      expect(merge(mine, mine)).toEqual({ document: mine, changes: [] });
      expect(documentSchema.safeParse(merge(mine, theirs).document).success).toBe(true);
    });
    await fc.assert(holds, { seed: 1, numRuns: 200 });
  });
});
