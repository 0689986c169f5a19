// How a sync's time grows with the store, when every product is made from its photo. Run by `npm run bench`.
import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../tests/support/server';
import { merchantOf, paidCredits, smallPhoto } from '../tests/support/shopify/merchant';
import { startShopify } from '../tests/support/shopify/stand-in';
import { show } from './load';

const WARM_UP = 6;

it('takes no longer for each of 300 products than for each of 30', async () => {
  const shopify = await startShopify();
  const server = await startServer({ ...shopify.settings, ...paidCredits(shopify, 15_000) });
  onTestFinished(() => Promise.all([server.remove(), shopify.close()]));

  async function timesOf(count) {
    // The bucket of Shopify's standard plan.
    const store = shopify.open({ bucket: { size: 2000, perSecond: 100, points: 2000, at: Date.now() } });
    for (let at = 0; at < count; at++)
      store.add(`Rug ${at}`, { photo: await smallPhoto(at), sizes: { '160x230': `RUG-${at}` } });
    const merchant = await merchantOf(server, store);
    await merchant.setUp();
    await merchant.connect();
    async function timed(action) {
      const start = performance.now();
      await merchant.must('POST', '/sync');
      const { groups } = await merchant.settled(850_000);
      expect(groups).toEqual([expect.objectContaining({ action, state: 'done', count })]);
      return (performance.now() - start) / count;
    }
    const times = [await timed('create'), await timed('unchanged')];
    expect((await merchant.store()).credits).toBe(15_000 - count * 50);
    return times;
  }

  await timesOf(WARM_UP);
  const small = await timesOf(30);
  const large = await timesOf(300);
  for (const [at, name] of ['First sync', 'Second sync'].entries())
    show(
      `${name}, a product: ${small[at].toFixed(0)} ms of 30, ${large[at].toFixed(0)} ms of 300: ${(large[at] / small[at]).toFixed(2)}x.`,
    );
  expect(large[0] / small[0]).toBeLessThan(1.2);
});
