// What the palette shows for a query, over a real plugin host with a few commands.
import * as fc from 'fast-check';
import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { colourSchema } from '../../src/contracts/text';
import {
  Commands,
  COMMANDS,
  defineAction,
  defineEdit,
  Keymap,
  KEYMAP,
  PluginHost,
  PLUGINS,
  Services,
  WORKSPACE,
} from '../../src/core';
import { I18N, OPEN_MODEL, PREFERENCES, Translator } from '../../src/services';
import { NAVIGATION } from '../../src/workbench/kit/navigation';
import { Catalogue } from '../../src/workbench/palette/entries';
import { best } from '../../src/workbench/palette/matching';
import { groupsFor } from '../../src/workbench/palette/results';
import { SEEDED } from '../support/files';
import { PATIENT } from '../support/patience';

const share = z.number().min(0).max(1);
const setter = (id, shape) => defineEdit({ id, args: z.object(shape).partial(), edit() {} });
const action = (id, shape = {}, more = {}) => defineAction({ id, args: z.object(shape), run() {}, ...more });
const pick = action('wood.pick', { name: z.string() }, { hidden: true });
const plugin = {
  id: 'wood',
  commands: [
    setter('wood.set', {
      sheenRoughness: share,
      roughness: share,
      color: colourSchema,
      waxed: z.boolean(),
      name: z.string(),
    }),
    setter('wood.resize', { width: z.number().min(0.001).max(10).meta({ unit: 'm' }) }),
    action('wood.cut', { side: z.enum(['left', 'right']), count: z.int() }),
    action('wood.billing'),
    action('wood.burn', {}, { when: [() => 'wood.wet'] }),
    action('wood.burnish'),
    pick,
  ],
  finders: [
    {
      title: 'kinds',
      list: () =>
        ['Meşe', 'خشب الجوزة'].map((name, at) => ({ title: name, detail: `SKU-${at}`, command: pick, args: { name } })),
    },
    { title: 'broken', list: () => JSON.parse('{') },
  ],
};
const en = {
  'wood.set': 'Wood',
  'wood.resize': 'Resize',
  'wood.cut': 'Cut off the edge',
  'wood.billing': 'Manage billing',
  'wood.burn': 'Burn',
  'wood.burnish': 'Burnish',
  'wood.wet': 'It is wet',
  'wood.field.roughness': 'Roughness',
  'wood.field.sheenRoughness': 'Sheen roughness',
  'wood.field.color': 'Base colour',
};

const services = new Services();
const i18n = new Translator();
const plugins = new PluginHost(services);
beforeAll(async () => {
  i18n.load([{ en, tr: { 'wood.field.roughness': 'Pürüzlülük' } }]);
  for (const [token, value] of [
    [PLUGINS, plugins],
    [I18N, i18n],
    [COMMANDS, new Commands(plugins, services.get, i18n.message)],
    [KEYMAP, new Keymap(() => [], false)],
    [WORKSPACE, { scene: {} }],
    [OPEN_MODEL, { settings: {} }],
    [PREFERENCES, { get: ({ fallback }) => fallback }],
    [NAVIGATION, { places: [{ title: 'Manage', path: '/manage' }] }],
  ])
    services.provide(token, value);
  await plugins.load([{ id: 'wood', load: async () => plugin }]);
});

afterEach(() => i18n.use('en'));

function found(query) {
  return groupsFor(new Catalogue(services.get), { query, recent: [], answers: [], pages: 1 }).flatMap(
    ({ entries }) => entries,
  );
}

it.each([
  ['roughness 0.4', { roughness: 0.4 }],
  ['  ROUGH  0,4 ', { roughness: 0.4 }],
  ['roughness ٠٫٤', { roughness: 0.4 }],
  ['roughness 40 %', { roughness: 0.4 }],
  ['wood: sheen roughness .4', { sheenRoughness: 0.4 }],
  ['puruzluluk %40', { roughness: 0.4 }, 'tr'],
  ['roughness 0.4', { roughness: 0.4 }, 'tr'],
  ['width 180cm', { width: 1.8 }],
  ['width 180', { width: 1.8 }],
  [`width 5' 11"`, { width: 1.8034 }],
  ['colour #F80', { color: '#FF8800' }],
  ['color 336699', { color: '#336699' }],
  ['waxed off', { waxed: false }],
  ['wood name Old oak, 2', { name: 'Old oak, 2' }],
  ['cut right 3', { side: 'right', count: 3 }],
  ['cut le', { side: 'left' }],
  ['mese', { name: 'Meşe' }],
  ['الجوزه', { name: 'خشب الجوزة' }],
  ['sku-1', { name: 'خشب الجوزة' }],
  [' MÁNAGE', { path: '/manage' }],
])('reads %j as %j', async (query, args, language = 'en') => {
  await i18n.use(language);
  expect(found(query)[0]).toMatchObject({
    args,
    ...(found(query)[0].value && { disabled: false }),
  });
});

it.each([
  ['wood name', 'Wood: name'],
  ['edge cut', 'Cut off the edge'],
  ['cote', 'Cut off the edge'],
  ['brnsh', 'Burnish'],
  ['burn', 'Burnish'],
  ['wood.billing', 'Manage billing'],
])('finds by %j the entry %j, with no value', (query, title) => {
  const [first] = found(query);
  expect([first.title, first.value]).toEqual([title, undefined]);
});

it('does not run a value that is out of range, or make one of a word', () => {
  expect(found('roughness 4').map(({ disabled }) => disabled)).toEqual([true, true]);
  expect([found('roughness high'), found('width 3 parsecs'), found('wood 0.4')]).toEqual([[], [], []]);
});

it('reports a finder that throws', async () => {
  found('mese');
  await vi.waitFor(() => expect(plugins.faults).toMatchObject([{ plugin: 'wood' }]), PATIENT);
});

it('takes any text', async () => {
  const words = fc.array(
    fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('cut', 'left', 'width', 'name', '(', '5')),
  );
  await fc.assert(
    fc.property(words, (all) => void expect(() => found(all.join(' '))).not.toThrow()),
    SEEDED,
  );
});

it('keeps the best as a full sort would', async () => {
  await fc.assert(
    fc.property(fc.array(fc.record({ score: fc.nat(5) })), fc.integer({ min: 1, max: 8 }), (items, limit) => {
      const sorted = items.filter(({ score }) => score).toSorted((a, b) => b.score - a.score);
      const kept = best(items, ({ score }) => score, limit);
      expect(kept.map(({ item }) => items.indexOf(item))).toEqual(
        sorted.slice(0, limit).map((item) => items.indexOf(item)),
      );
    }),
    SEEDED,
  );
});
