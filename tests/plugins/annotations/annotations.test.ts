import { expect, it } from 'vitest';
import { applyEdit, emptyDocument, readSlice, writeSettings } from '../../../src/core';
import { annotations, describe as setText, insert, remove, reorder } from '../../../src/plugins/annotations/model';

const apply = (document, edit, args) => applyEdit(document, edit, args, {}, 0);
const listed = (document) => readSlice(document, annotations, 0).annotations.map(({ title, uuid }) => title + uuid);
const withAll = (uuids) =>
  uuids.reduce((document, uuid) => apply(document, insert, { uuid, x: 1, y: 0, z: 0 }), emptyDocument());

it('numbers by the order of the list, after a delete and after a move', () => {
  const three = withAll([...'abc']);
  expect(listed(three)).toEqual(['1a', '2b', '3c']);
  expect(listed(apply(three, remove, { annotation: 1 }))).toEqual(['1b', '2c']);
  expect(listed(apply(three, reorder, { annotation: 3, position: 1 }))).toEqual(['1c', '2a', '3b']);
  expect(listed(apply(three, reorder, { annotation: 1, position: 9 }))).toEqual(['1b', '2c', '3a']);
  expect(apply(three, reorder, { annotation: 2, position: 2 })).toBe(three);
});

it('refuses an unknown number, a uuid twice, and more than a hundred', () => {
  expect(() => apply(withAll(['a']), setText, { annotation: 2, desc: 'x' })).toThrow('There is no annotation 2');
  expect(() => withAll(['a', 'a'])).toThrow('a uuid of its own');
  expect(() => withAll(Array.from({ length: 101 }, (_, at) => `u${at}`))).toThrow('100 annotations at most');
});

it('takes a list in the fields of the model config', () => {
  const list = [{ x: 1, y: 2, z: 3, title: '1', desc: 'Oak', uuid: 'a' }];
  expect(
    readSlice(writeSettings(emptyDocument(), [annotations], 0, { annotations: list }), annotations, 0).annotations,
  ).toEqual(list);
});

it('follows a change of unit and up axis', () => {
  const facts = { parts: [] };
  const movePoint = ([x, y, z]) => [x * 10 + 1, z * 10, -y * 10];
  const change = { from: facts, to: facts, movePoint, scale: 10, reconverted: true };
  const [carried] = annotations.carryOver(
    { annotations: [{ x: 1, y: 2, z: 3, facing: [0, 0, 1] }] },
    change,
  ).annotations;
  expect(carried).toEqual({ x: 11, y: 30, z: -20, facing: [0, 1, 0] });
});
