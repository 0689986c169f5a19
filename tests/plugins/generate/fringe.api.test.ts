import { expect, it, onTestFinished, vi } from 'vitest';
import { shopOwner } from '../../support/client';
import { PATIENT } from '../../support/patience';
import { photo } from '../../support/photos';
import { rounded } from '../../support/pipeline';
import { startServer } from '../../support/server';

it('publishes a fringed rug under the sizes of its body, with no warning', async () => {
  const server = await startServer();
  onTestFinished(() => server.remove());
  const owner = await shopOwner(server);
  const get = async (path) => (await owner.api('GET', path)).body;
  const image = photo({ width: 240, height: 345, margin: 40, design: 'bordered', fringe: { length: 24, spacing: 6 } });
  const { body } = await owner.api('POST', '/generation', {
    companyId: owner.companyId,
    upload: await owner.stage({ 'kilim.png': await image.png().toBuffer() }),
    name: 'Kilim',
    recipe: { kind: 'rug', sizes: [{ size: { width: 1.6, length: 2.3 } }, { size: { width: 0.8, length: 1.5 } }] },
    publish: true,
  });
  const generation = async () =>
    (await get(`/company/${owner.companyId}/generations?references=${body.reference}`)).items[0];
  await vi.waitUntil(async () => (await generation()).state !== 'working', PATIENT);

  expect(await get(`/model/${body.modelId}`)).toMatchObject({ status: 'PUBLISHED', auditWarnings: 0 });
  expect((await get(`/model/${body.modelId}/scene`)).facts.size[2]).toBeGreaterThan(2.5);
  const { variants } = await (await fetch(`${server.url}/cdn/${body.modelId}/release.json`)).json();
  expect(variants.map(({ size }) => rounded(size))).toEqual([
    [1.6, 0.01, 2.3],
    [0.8, 0.01, 1.5],
  ]);
  expect(variants[1].parts.textures).toEqual(variants[0].parts.textures);
});
