import { describe, expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { unweld } from '../../../src/pipeline/geometry/triangles';
import { box } from '../../support/models';
import { importFiles, rounded, surfaceOf } from '../../support/pipeline';

const corners = unweld(box([600, 400, 300])).attributes.POSITION;
const facets = Array.from({ length: 12 }, (_, facet) => [...corners.subarray(facet * 9, facet * 9 + 9)]);

function binaryStl(header, attribute = 0) {
  const body = facets.map((facet) =>
    Buffer.concat([
      Buffer.from(Float32Array.of(0, 0, 0, ...facet).buffer),
      Buffer.from(Uint16Array.of(attribute).buffer),
    ]),
  );
  return Buffer.concat([Buffer.from(header.padEnd(80), 'latin1'), Buffer.from(Uint32Array.of(12).buffer), ...body]);
}

const vertexLines = (facet) =>
  [0, 3, 6]
    .map(
      (at) =>
        `  vertex ${facet
          .slice(at, at + 3)
          .map((value) => value.toExponential())
          .join(' ')}\n`,
    )
    .join('');
const TEXT = `solid crate\n${facets.map((facet) => `facet normal 0 0 0\n outer loop\n${vertexLines(facet)} endloop\nendfacet\n`).join('')}endsolid crate\n`;

describe('STL', () => {
  it.each([
    ['text', TEXT],
    ['text in capitals, with a byte order mark and CRLF', `\uFEFF${TEXT.toUpperCase().replaceAll('\n', '\r\n')}`],
    [
      'binary with a header that starts like text, and spare bytes',
      Buffer.concat([binaryStl('solid crate'), Buffer.alloc(2)]),
    ],
  ])('is taken for millimetres and Z up, as %s', async (_, content) => {
    const { document, conversion } = await importFiles({ 'crate.STL': content });
    expect([rounded(factsOf(document).size), conversion.unitFrom]).toEqual([[0.6, 0.3, 0.4], 'guess']);
    expect(surfaceOf(document).volume).toBeCloseTo(0.072);
    expect(document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('NORMAL').getCount()).toBe(24);
  });

  it('keeps its colours', async () => {
    const rootOf = async (content) => (await importFiles({ 'a.stl': content })).document.getRoot();
    expect((await rootOf(binaryStl('COLOR=\xff\0\0\xff'))).listMaterials()[0].getBaseColorFactor()).toEqual([
      1, 0, 0, 1,
    ]);
    expect(
      (await rootOf(binaryStl('', 0x801f)))
        .listMeshes()[0]
        .listPrimitives()[0]
        .getAttribute('COLOR_0')
        .getElement(0, []),
    ).toEqual([0, 0, 1, 1]);
  });

  it.each([TEXT.slice(0, TEXT.lastIndexOf('facet normal')), binaryStl('').subarray(0, 500), 'notes'])(
    'is refused when cut short (%#)',
    async (content) => {
      await expect(importFiles({ 'crate.stl': content })).rejects.toThrow(/^crate\.stl: .*cut short/);
    },
  );
});
