import { expect, it } from 'vitest';
import { trianglesDrawn } from '../../../src/pipeline/audit/facts';
import { readGlb, writeGlb } from '../../../src/pipeline/io';
import { eventually } from '../../support/browser';
import { fetchModel } from '../../support/editing';
import { instancedModel } from '../../support/models';
import { publishedVariant } from '../../support/published';
import { setUpSharedEditor } from '../../support/shared-editor';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();
const openEditor = setUpSharedEditor(shops, { reducedMotion: 'reduce', bypassCSP: true });

it('edits a lighter copy of a heavy model, and publishes the full one', { tags: ['long'] }, async () => {
  const files = { 'Screen.glb': await writeGlb(instancedModel()) };
  const { owner, id, page } = await openEditor({ files, panel: 'details' });
  const scene = (await owner.api('GET', `/model/${id}/scene`)).body;
  const requested = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .join(),
  );
  expect([scene.editorFile, scene.file].map((file) => requested.includes(file))).toEqual([true, false]);
  await eventually(page.getByText('A lighter copy')).toBeVisible();
  await eventually(page.getByText('1,010,000').first()).toBeVisible();
  expect(trianglesDrawn(await fetchModel(scene.sourceUrl))).toBe(1_010_000);

  await owner.publish(id);
  const { variant, read } = await publishedVariant(shops.server, id);
  expect(trianglesDrawn(await readGlb(await read(variant.parts.web)))).toBeGreaterThan(500_000);
  expect(trianglesDrawn(await readGlb(await read(variant.parts.android)))).toBeLessThanOrEqual(100_000);
});
