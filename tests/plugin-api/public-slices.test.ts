import { expect, it } from 'vitest';
import { z } from 'zod';
import { defineSlice } from '../../src/plugin-api';
import { dataOf, publicSlicesOf } from '../../src/server/domain/publishing/public-slices';

const sliceOf = (defaults, more) =>
  defineSlice({ key: 'tag', scope: 'model', schema: z.object({}), defaults, ...more });
const tag = sliceOf({ text: '', link: '', cost: 0 }, { public: ['text', 'link'] });
const published = { publicSlices: publicSlicesOf([tag], () => ({ text: 'Oak', link: '/oak', cost: 9 })) };

it('publishes nothing of a slice whose public fields are untouched, or that has none', () => {
  expect(publicSlicesOf([tag], () => ({ ...tag.defaults, cost: 9 }))).toBeUndefined();
  expect(publicSlicesOf([sliceOf({ text: '' })], () => ({ text: 'Oak' }))).toBeUndefined();
});

it.each([
  ['as it was', tag, { text: 'Oak', link: '/oak' }],
  ['with a field made private', sliceOf(tag.defaults, { public: ['text'] }), { text: 'Oak' }],
  ['with a field made public', sliceOf(tag.defaults, { public: ['text', 'cost'] }), { text: 'Oak', cost: 0 }],
  [
    'with a migration',
    sliceOf({ lines: [] }, { public: ['lines'], migrations: [({ text }) => ({ lines: [text] })] }),
    { lines: ['Oak'] },
  ],
  [
    'with a migration that fails',
    sliceOf(tag.defaults, { public: ['text'], migrations: [() => null.text] }),
    undefined,
  ],
])('serves a published slice to its plugin %s', (_, now, data) => {
  expect(dataOf([now], published)?.tag).toEqual(data);
});
