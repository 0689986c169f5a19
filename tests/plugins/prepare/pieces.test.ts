import * as fc from 'fast-check';
import { mat4 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { compose, IDENTITY, transformPoint } from '../../../src/contracts/affine';
import { concatenate, transformed, unweld } from '../../../src/pipeline/geometry/triangles';
import { choose, pickOf } from '../../../src/plugins/prepare/contract/choose';
import { findPieces, joinShapes } from '../../../src/plugins/prepare/contract/pieces';
import { SEEDED } from '../../support/files';
import { box, sheet } from '../../support/models';
import { BELOW, boxAt, ON_CUSHION, sofaMesh } from '../../support/sofa';

const shapeOf = ({ indices, attributes }) => ({ indices, positions: attributes.POSITION, uvs: attributes.TEXCOORD_0 });
const piecesOf = (mesh, by = 'pieces', frames = [IDENTITY]) => ({ ...findPieces(shapeOf(mesh), by), frames });
const sizesOf = ({ list }) => list.map(({ triangles }) => triangles.length);
const chosen = (pieces, picks) => [...choose(pieces, picks)].toSorted((a, b) => a - b);

const side = fc.integer({ min: 1, max: 9 }).map((tenths) => tenths / 10);
/** Boxes in cells of a grid, so that none touches another. */
const apart = fc
  .uniqueArray(fc.tuple(fc.nat(26), fc.tuple(side, side, side)), { minLength: 1, selector: ([cell]) => cell })
  .map((cells) => cells.map(([cell, size]) => boxAt(size, [cell % 3, Math.floor(cell / 3) % 3, Math.floor(cell / 9)])));
const angle = fc.integer({ min: -180, max: 180 });
const frame = fc
  .tuple(fc.tuple(side, side, side), fc.tuple(angle, angle, angle), fc.constantFrom(0.001, 1, -1, 40))
  .map(([at, turn, scale]) => compose(at, turn, [scale, Math.abs(scale), Math.abs(scale)]));

describe('pieces', () => {
  it('hang together across the seams of normals and UVs, and come largest first', () => {
    const { list } = piecesOf(sofaMesh());
    expect(list.map(({ area }) => Number(area.toFixed(2)))).toEqual([4.88, 2.21, 0.82, 0.15, 0.15, 0.15, 0.15]);
  });

  it('hang together across primitives, and across an exporter’s rounding', () => {
    const left = sheet();
    const right = transformed(sheet(), mat4.fromTranslation([], [1 + 2e-7, 0, 0]));
    expect(sizesOf(findPieces(joinShapes([left, right].map(shapeOf)), 'pieces'))).toEqual([4]);
  });

  it('end at the seams of UVs as islands, though every triangle has its own vertices', () => {
    const right = transformed(sheet(2), mat4.fromTranslation([], [1, 0, 0]));
    const mesh = unweld(concatenate([sheet(2), right]));
    expect([sizesOf(piecesOf(mesh)), sizesOf(piecesOf(mesh, 'islands'))]).toEqual([[16], [8, 8]]);
  });

  it('are not one island for meeting in a corner of the texture', () => {
    expect(sizesOf(piecesOf(box(), 'islands'))).toEqual([2, 2, 2, 2, 2, 2]);
  });

  it('are none in an empty mesh, and one in a mesh that is a point', () => {
    const empty = { indices: [], attributes: { POSITION: [] } };
    const point = { indices: [0, 1, 2], attributes: { POSITION: Array(9).fill(1) } };
    expect([sizesOf(piecesOf(empty)), sizesOf(piecesOf(point))]).toEqual([[], [1]]);
    expect(chosen(piecesOf(empty), [...BELOW, ...ON_CUSHION])).toEqual([]);
  });

  it('hold every triangle once, with the others of its box', async () => {
    await fc.assert(
      fc.property(apart, (boxes) => {
        const { list, ofTriangle } = piecesOf(concatenate(boxes));
        expect(list).toHaveLength(boxes.length);
        for (const [at, { triangles }] of list.entries()) {
          expect([...triangles]).toEqual(Array.from({ length: 12 }, (_, each) => triangles[0] + each));
          expect(new Set(Array.from(triangles, (each) => ofTriangle[each]))).toEqual(new Set([at]));
        }
      }),
      SEEDED,
    );
  });
});

describe('a pick', () => {
  const pieces = piecesOf(sofaMesh());

  it('takes the piece at a point, and nothing at a point in the air', () => {
    expect([chosen(pieces, ON_CUSHION), chosen(pieces, [{ point: [0, 3, 0] }])]).toEqual([[2], []]);
  });

  it('takes what lies mostly in a box, and a later one removes pieces again', () => {
    const withoutLeft = [...BELOW, { planes: [[-1, 0, 0, -0.5]], remove: true }];
    expect([chosen(pieces, BELOW), chosen(pieces, withoutLeft)]).toEqual([
      [3, 4, 5, 6],
      [5, 6],
    ]);
  });

  it('finds a piece in any of its instances', () => {
    const twice = piecesOf(sofaMesh(), 'pieces', [IDENTITY, compose([5, 0, 0], [0, 0, 0], [1, 1, 1])]);
    expect(chosen(twice, [{ point: [5.4, 0.6, 0.1] }])).toEqual([2]);
  });

  it('means the piece that it was made for, also where that lies on another', async () => {
    const stacked = fc.constant([sofaMesh()]);
    await fc.assert(
      fc.property(fc.oneof(apart, stacked), frame, fc.constantFrom('pieces', 'islands'), (meshes, placed, by) => {
        const all = piecesOf(concatenate(meshes), by, [placed]);
        for (const at of all.list.keys()) expect(chosen(all, [pickOf(all, at)])).toEqual([at]);
      }),
      SEEDED,
    );
  });

  it('that was made on a coarse copy means the same piece of the fine mesh', () => {
    const layers = (cells) =>
      concatenate(
        [0, 1, 2].map((layer) =>
          transformed(
            sheet(cells, (u, v) => Math.sin(u * 3) * Math.sin(v * 3) * 0.1),
            compose([layer * 0.2, 0, layer * 0.03], [0, 0, 0], [1 - layer * 0.2, 1, 1]),
          ),
        ),
      );
    const coarse = piecesOf(layers(3));
    const fine = piecesOf(layers(40));
    expect([0, 1, 2].map((at) => chosen(fine, [pickOf(coarse, at)]))).toEqual([[0], [1], [2]]);
  });

  it('takes pieces that lie exactly on each other together, since no click can tell them apart', () => {
    const back = sheet();
    back.attributes.TEXCOORD_0 = back.attributes.TEXCOORD_0.map((value) => value + 2);
    const sides = piecesOf(concatenate([sheet(), back, boxAt([0.1, 0.1, 0.1], [3, 0, 0])]), 'islands');
    expect(chosen(sides, [pickOf(sides, 1)])).toEqual([0, 1]);
  });

  it('is in the space that the frames lead to', () => {
    const placed = compose([1, 2, 3], [0, 90, 0], [0.01, 0.01, 0.01]);
    const small = piecesOf(concatenate([box(), boxAt([0.2, 0.2, 0.2], [0, 1, 0])]), 'pieces', [placed]);
    expect(chosen(small, [{ point: transformPoint(placed, [0, 1.2, 0]) }])).toEqual([1]);
  });
});
