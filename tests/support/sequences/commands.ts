// What staff do. Each command acts on the real server and on the reference. A new feature adds its commands here.
import * as fc from 'fast-check';
import { expect } from 'vitest';
import * as details from '../../../src/plugins/details/model';
import * as lighting from '../../../src/plugins/lighting/model';
import { resize } from '../../../src/plugins/transform/model';
import * as variants from '../../../src/plugins/variants/model';
import { macroOf } from '../batches';
import { namesIn, withSource, withVariant } from './reference';

const pick = (list, at) => list[at % list.length];
const nameAt = (draft, at) => pick(draft.variants, at).name;

const at = fc.nat(7);
const keep = fc.constantFrom('mine', 'theirs');
const sku = fc.constantFrom('', 'A-1', 'a-1', 'B-1', 'C-1', 'D-1', 'E-1', 'kilim-02');
const unit = fc.constantFrom('cm', 'in', 'mm');
const side = fc.constantFrom(20, 30, 40);

const always = () => true;
const exists = ({ reference }) => !reference.deleted;
const flows = (world) => exists(world) && !world.letGo;

function republish({ reference }) {
  if (reference.live) reference.publish('live');
}

/** Each is how likely it is, its arguments, when it can run, and what it does. */
const COMMANDS = {
  describe: [
    1,
    {},
    always,
    (world, editor) => {
      const altText = `Text ${++world.count}`;
      editor.step({ ...editor.draft, altText }, () => editor.run(details.set, { altText }));
    },
  ],

  typeSku: [
    2,
    { at, sku },
    always,
    (_, editor, args) => {
      const name = nameAt(editor.draft, args.at);
      const edit = { sku: args.sku, variant: editor.indexOf(name) };
      editor.step(withVariant(editor.draft, name, { sku: args.sku }), () => editor.run(variants.set, edit));
    },
  ],

  typeWidth: [
    2,
    { at },
    always,
    (world, editor, args) => {
      const name = nameAt(editor.draft, args.at);
      const width = 1.5 + ++world.count / 100;
      const edit = { width, variant: editor.indexOf(name) };
      editor.step(withVariant(editor.draft, name, { typed: width }), () => editor.run(resize, edit));
    },
  ],

  addVariant: [
    4,
    { at },
    always,
    (world, editor, args) => {
      const { draft } = editor;
      const like = pick(draft.variants, args.at);
      const name = `V${++world.count}`;
      editor.step({ ...draft, variants: [...draft.variants, { ...like, name, sku: '' }] }, () => {
        editor.run(variants.copy, { variant: editor.indexOf(like.name) });
        editor.run(variants.set, { variantName: name });
        // Its poster is then a file that no other variant has.
        editor.run(lighting.set, {
          backgroundColor: (world.count * 4).toString(16).padStart(6, '0'),
          variant: editor.indexOf(name),
        });
      });
    },
  ],

  deleteVariant: [
    4,
    { at },
    (_, editor) => editor.draft.variants.length > 1,
    (_, editor, args) => {
      const { draft } = editor;
      const { name } = pick(draft.variants.slice(1), args.at);
      const left = draft.variants.filter((each) => each.name !== name);
      editor.step({ ...draft, variants: left }, () => editor.run(variants.remove, { variant: editor.indexOf(name) }));
    },
  ],

  replace: [
    2,
    { side, unit },
    flows,
    async (world, editor, args) => editor.take(await world.convert(args.side, args.unit)),
  ],

  changeUnit: [
    2,
    { unit },
    flows,
    async (world, editor, args) => editor.take(await world.convert(editor.draft.source.side, args.unit)),
  ],

  takeSpare: [
    4,
    {},
    (world) => exists(world) && world.spare,
    async (world, editor) => {
      await editor.take(world.spare);
      world.spare = undefined;
    },
  ],

  undo: [1, {}, (_, editor) => editor.scene.history.canUndo, (_, editor) => editor.scene.history.undo()],

  reopen: [1, {}, exists, (_, editor) => editor.open()],

  save: [4, { keep }, exists, (_, editor, args) => editor.save(args.keep)],

  publish: [
    7,
    { keep, some: fc.option(fc.array(at, { minLength: 1, maxLength: 2 }), { freq: 2 }) },
    exists,
    async ({ reference }, editor, args) => {
      if (!(await editor.save(args.keep))) return;
      const names = args.some?.map((each) => nameAt(editor.draft, each));
      const { revision } = editor;
      const { status, body } = await editor.call('POST', '/publish', {
        revision,
        variants: names?.map((name) => editor.indexOf(name)),
      });
      if (revision === reference.revision) return expect(status).toBe(reference.publish(names ?? 'all') ? 200 : 409);
      expect(body.code).toBe('model.savedElsewhere');
      await editor.settle('theirs');
    },
  ],

  publishWhatIsSaved: [
    1,
    {},
    exists,
    async ({ reference }, editor) => {
      expect((await editor.call('POST', '/publish')).status).toBe(reference.publish('all') ? 200 : 409);
    },
  ],

  unpublish: [
    1,
    {},
    exists,
    async ({ reference }, editor) => {
      expect((await editor.call('POST', '/unpublish')).status).toBe(200);
      reference.switchTo(undefined);
    },
  ],

  rollBack: [
    2,
    { at },
    (world) => exists(world) && world.reference.releases.length,
    async ({ reference }, editor, args) => {
      const { items } = (await editor.call('GET', '/releases')).body;
      expect(items).toHaveLength(reference.releases.length);
      expect((await editor.call('POST', '/rollBack', { release: pick(items, args.at).id })).status).toBe(200);
      reference.switchTo(pick(reference.releases.toReversed(), args.at));
    },
  ],

  convertByApi: [
    1,
    { unit },
    flows,
    async (world, editor, args) => {
      const { reference } = world;
      const { body } = await editor.call('POST', '/convert', args);
      expect(await world.owner.finish(body.id)).toMatchObject({ state: 'done' });
      reference.save(withSource(reference.saved, { ...reference.saved.source, ...args, id: body.id }, true));
    },
  ],

  batch: [
    3,
    { everyVariant: fc.boolean(), ending: fc.constantFrom('', 'republish', 'republish', 'publish', 'unpublish') },
    exists,
    async (world, { user }, { everyVariant, ending }) => {
      const { reference } = world;
      const altText = `Batch ${++world.count}`;
      const width = 1.5 + world.count / 100;
      // Without a variant, a resize also goes to those of the original's size.
      const steps = [
        ['details.set', { altText }],
        ['transform.resize', { width, variant: everyVariant ? undefined : 0 }],
      ];
      const macro = macroOf([...steps, ...(ending ? [`publishing.${ending}`] : [])]);
      await world.follow(await user.api('POST', '/batch', { macro, models: [world.id], everyVariant }));

      const names = everyVariant ? namesIn(reference.saved.variants) : ['V0'];
      reference.save(
        names.reduce((next, name) => withVariant(next, name, { typed: width }), { ...reference.saved, altText }),
      );
      if (ending === 'republish') republish(world);
      if (ending === 'publish') reference.publish('all');
      if (ending === 'unpublish') reference.switchTo(undefined);
    },
  ],

  import: [
    2,
    { at, republish: fc.boolean() },
    exists,
    async (world, { user }, args) => {
      const { reference } = world;
      const name = nameAt(reference.saved, args.at);
      const [index] = [...world.names].findLast(([, each]) => each === name);
      const given = `S-${++world.count}`;
      const content = btoa(`Model ID,Variant ID,SKU\n${world.id},${index},${given}`);
      await world.follow(
        await user.api('POST', `/catalogue/${user.companyId}`, { name: 'a.csv', content, republish: args.republish }),
      );
      reference.save(withVariant(reference.saved, name, { sku: given }));
      if (args.republish) republish(world);
    },
  ],

  push: [
    2,
    { side },
    (world) => !world.letGo,
    async (world, _, args) => {
      const { reference, pushedSide } = world;
      world.pushedSide = args.side;
      const { stdout } = await world.push();
      if (reference.deleted) {
        world.pushedSide = pushedSide;
        return expect(stdout).toMatch(/its model was deleted[^]*^0 new/m);
      }
      if (args.side !== pushedSide) {
        reference.savedByColleague = reference.hasOthersChanges;
        reference.save(
          withSource(reference.saved, { side: args.side, unit: 'cm', id: `push ${++world.count}` }, false),
        );
        reference.pushDue = true;
      }
      if (reference.pushDue && !reference.withdrawn && !reference.hasOthersChanges) reference.publish('live');
    },
  ],

  delete: [
    2,
    {},
    exists,
    async (world, editor) => {
      expect((await editor.call('DELETE', '/ALL')).status).toBe(200);
      Object.assign(world.reference, { deleted: true, queue: [] });
      // Deleting cancels the job that held the others, too.
      if (world.letGo) await world.hold();
    },
  ],

  restore: [
    8,
    {},
    (world) => !exists(world),
    async ({ reference, id }, { user }) => {
      expect((await user.api('POST', `/deleted-model/${id}/restore`)).status).toBe(200);
      reference.deleted = false;
    },
  ],

  holdJobs: [
    3,
    { side, unit },
    flows,
    async (world, _, args) => {
      world.spare ??= await world.convert(args.side, args.unit);
      await world.hold();
    },
  ],

  letJobsGo: [
    3,
    {},
    (world) => world.letGo,
    async (world) => {
      await world.letGo();
      world.letGo = undefined;
    },
  ],
};

/** How often each command has run. */
export const ran = Object.fromEntries(Object.keys(COMMANDS).map((name) => [name, 0]));

export const commands = Object.entries(COMMANDS).flatMap(([name, [weight, args, can, act]]) =>
  Array(weight).fill(
    fc.tuple(fc.nat(1), fc.record(args)).map(([who, given]) => ({
      check: (world) => Boolean(can(world, world.editors[who])),
      async run(world) {
        const { revision } = world.reference;
        await act(world, world.editors[who], given);
        if (name !== 'push' && world.reference.revision !== revision) world.reference.savedByColleague = who === 1;
        await world.check();
        ran[name]++;
      },
      toString: () => `\n${'AB'[who]} ${name} ${JSON.stringify(given)}`,
    })),
  ),
);
