import { expect, it } from 'vitest';
import { factsOf } from '../../../src/pipeline/audit/facts';
import { identity, nodesOf } from '../../../src/pipeline/geometry/surfaces';
import { concatenate } from '../../../src/pipeline/geometry/triangles';
import { withFewerTriangles } from '../../../src/pipeline/optimise/lighten';
import { pickOf } from '../../../src/plugins/prepare/contract/choose';
import { piecesOfPart } from '../../../src/plugins/prepare/pipeline/part-mesh';
import { applyStep } from '../../../src/plugins/prepare/pipeline/steps';
import { modelOf, sheet } from '../../support/models';

it.each(['pieces', 'islands'])("splits the full model by one of the %s of the editor's lighter copy", async (by) => {
  // The panels lie side by side: apart, or joined along a seam of their UVs.
  const panels = [0, 1, 2].map((place) => {
    const mesh = sheet(40, (u, v) => 0.05 * Math.sin((u + place) * 9) * Math.sin(v * 7));
    const shift = place * (by === 'pieces' ? 1.1 : 1);
    mesh.attributes.POSITION = mesh.attributes.POSITION.map((value, at) => (at % 3 ? value : value + shift));
    return mesh;
  });
  const { document } = modelOf(concatenate(panels));
  const shown = piecesOfPart(nodesOf(await withFewerTriangles(document, 3000))[0], by, identity());
  expect(shown.list).toHaveLength(3);
  const middle = shown.list.findIndex(({ middle: [x] }) => x > 1 && x < 2);
  await applyStep(document, { action: 'split', part: 0, by, picks: [pickOf(shown, middle)], name: 'Middle' });
  expect(factsOf(document).parts.map(({ triangles }) => triangles)).toEqual([6400, 3200]);
});
