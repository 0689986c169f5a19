import { expect, it, vi } from 'vitest';

// The halves are written for a browser, and are read here only for what they declare.
vi.hoisted(() => vi.stubGlobal('location', new URL('http://127.0.0.1')));
const { HALVES } = await import('../../src/viewer/halves');
const MODELS = import.meta.glob('../../src/plugins/*/model.ts', { eager: true });
const EFFECTS = import.meta.glob('../../src/plugins/*/effect.ts');

it("names in each half a slice that its own plugin's model releases", () => {
  const released = (plugin) =>
    Object.values(MODELS[`../../src/plugins/${plugin}/model.ts`] ?? {})
      .filter((item) => item?.kind === 'slice' && !item.baked)
      .map(({ key }) => key);
  expect(HALVES.filter(({ plugin, slice }) => slice && !released(plugin).includes(slice))).toEqual([]);
});

it("gives the viewer each plugin's effect", () => {
  const shown = HALVES.filter(({ effect }) => effect).map(({ plugin }) => `../../src/plugins/${plugin}/effect.ts`);
  expect(shown).toEqual(Object.keys(EFFECTS));
});
