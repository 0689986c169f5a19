import { KHRMaterialsTransmission } from '@gltf-transform/extensions';
import { expect, it } from 'vitest';
import { createPrimitive } from '../../../src/pipeline/geometry/primitives';
import { withFlatNormals } from '../../../src/pipeline/geometry/triangles';
import { writeGlb } from '../../../src/pipeline/io';
import { eventually, execute, settingsOf } from '../../support/browser';
import { STILL } from '../../support/editing';
import { box, modelOf, sheet } from '../../support/models';
import { button } from '../../support/page';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

it('reduces the mesh of a flat-shaded model, and leaves its glass clear', { tags: 'long' }, async () => {
  const hills = sheet(150, (u, v) => Math.sin(u * 9) * Math.cos(v * 7) * 0.1);
  const { document, node } = modelOf(withFlatNormals(hills));
  const clear = document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1);
  const glass = document.createMaterial('Glass').setMetallicFactor(0).setExtension(clear.extensionName, clear);
  node.getMesh().addPrimitive(createPrimitive(document, box([0.1, 0.1, 0.1]), glass));
  const { page } = await shops.openEditor(STILL, { 'Relief.glb': await writeGlb(document) });
  await execute(page, 'audit.run');

  const findings = page.getByRole('list', { name: 'Findings' });
  await eventually(button(findings, 'Limit to 20,000 triangles').first()).toBeVisible();
  await execute(page, 'audit.fix', { rule: 'khronos-ar-bytes' });
  const left = await execute(page, 'audit.fix', { rule: 'khronos-base-colour' });
  expect(left.filter(({ rule }) => /bytes|colour/.test(rule))).toEqual([]);
  const { maxTextureSide, materialEdits } = await settingsOf(page);
  expect([maxTextureSide, materialEdits]).toEqual(['any', { 0: { color: 'f0f0f0' } }]);
});
