import { expect, it } from 'vitest';
import { parseFilter } from '../../../src/plugins/batch/cli/filter';

it.each([
  [['oak chair'], { searchString: 'oak chair' }],
  [['oak status=draft category:Office,Kids'], { searchString: 'oak', status: 'draft', categories: 'Office,Kids' }],
  [['category="Kitchen & Dining"&file-type=fbx'], { categories: 'Kitchen & Dining', fileType: 'fbx' }],
  [['colour=red', 'color=blue'], { color: 'red,blue' }],
])('reads %j', (texts, filter) => {
  expect(parseFilter(texts)).toEqual(filter);
});

it.each([
  ['catgory=Office', /no field "catgory"/],
  ['status=live', /status: .*PUBLISHED/],
  ['category=', /lacks a value/],
  ['', /lacks a value/],
])('refuses %j, which would otherwise find every model', (text, message) => {
  expect(() => parseFilter([text])).toThrow(message);
});
