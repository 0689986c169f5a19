// Two members do random things to one model, and after each step visitors see what a small reference says they should.
// `FUZZ_TIMES` sets how many sequences run, and `FUZZ_SEED` which.
import * as fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { loadPluginModels } from '../../src/server/platform/plugins/plugins';
import { shopOwner } from '../support/client';
import { folderWith } from '../support/files';
import { fuzzing } from '../support/fuzz';
import { colleague } from '../support/identity';
import { commands, ran } from '../support/sequences/commands';
import { TAKEN } from '../support/sequences/reference';
import { World } from '../support/sequences/world';
import { startServer } from '../support/server';
import { modelWithSkus } from '../support/shopify/merchant';

const { seed, numRuns } = fuzzing(12);

it(
  'shows visitors what was last asked for',
  async () => {
    const server = await startServer({ PLINTH_DEFAULT_PLAN: 'ENTERPRISE', PLINTH_KEEP_RELEASES: '100' });
    onTestFinished(() => server.remove());
    const owner = await shopOwner(server);
    await owner.publish(await modelWithSkus(owner, 'Neighbour', [TAKEN]));
    const shop = {
      server,
      users: [owner, await colleague(server, owner)],
      key: (await owner.api('POST', '/api-key', { name: 'Push', scopes: ['write', 'publish'] })).body.key,
      folder: folderWith(),
      ...(await loadPluginModels(['details', 'variants', 'transform', 'lighting'])),
    };

    const property = fc.property(fc.commands(commands, { maxCommands: 80, size: 'max' }), async (sequence) => {
      const world = await new World(shop).start();
      await fc.asyncModelRun(() => ({ model: world, real: world }), sequence).finally(() => world.end());
    });
    await fc.assert(property, { seed, numRuns, unbiased: true, endOnFailure: true, includeErrorInReport: true });
    if (process.env.FUZZ_TIMES) console.log(ran);
    expect(Object.keys(ran).filter((name) => !ran[name])).toEqual([]);
  },
  numRuns * 120_000,
);
