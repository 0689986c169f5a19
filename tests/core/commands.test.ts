import { autorun } from 'mobx';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { plainMessage } from '../../src/contracts/message';
import {
  canEdit,
  Commands,
  defineAction,
  defineEdit,
  defineSlice,
  emptyDocument,
  PluginHost,
  readSlice,
  Scene,
  Services,
  WORKSPACE,
} from '../../src/core';

const lampSchema = z.object({ level: z.number().min(0).max(5), on: z.boolean() });
const lamp = defineSlice({ key: 'lamp', scope: 'variant', schema: lampSchema, defaults: { level: 1, on: true } });
const notes = defineSlice({
  key: 'notes',
  scope: 'model',
  schema: z.object({ list: z.array(z.string()) }),
  defaults: { list: [] },
});
const set = defineEdit({
  id: 'lamp.set',
  args: lampSchema.partial(),
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(lamp), args),
});
const brighten = defineEdit({ id: 'lamp.brighten', args: z.object({}), edit: (draft) => (draft(lamp).level += 3) });
const note = defineEdit({
  id: 'notes.add',
  args: z.object({ text: z.string() }),
  edit: (draft, { text }) => draft(notes).list.push(text),
});
const double = defineAction({
  id: 'maths.double',
  args: z.object({ value: z.number() }),
  run: async ({ value }) => value * 2,
});

async function workbench() {
  const services = new Services();
  const host = new PluginHost(services);
  const scene = new Scene({ ...emptyDocument(), variants: [0, 3].map((index) => ({ index, slices: {} })) }, () => ({}));
  const workspace = { scene, writable: true };
  services.provide(WORKSPACE, workspace);
  await host.load([{ id: 'test', load: async () => ({ id: 'test', commands: [set, brighten, note, double] }) }]);
  return { scene, workspace, commands: new Commands(host, services.get, (key) => plainMessage(`<${key}>`)) };
}

describe('commands', () => {
  it('describes each with its title, plugin and JSON Schema', async () => {
    const [first] = (await workbench()).commands.describe();
    expect(first).toMatchObject({
      id: 'lamp.set',
      title: '<lamp.set>',
      plugin: 'test',
      args: { properties: { level: { minimum: 0, maximum: 5 }, variant: {} } },
    });
  });

  it('gives the result of an action', async () => {
    expect(await (await workbench()).commands.execute('maths.double', { value: 21 })).toBe(42);
  });

  it.each([
    ['lamp.set', { level: 9 }, /lamp\.set: level: .*5/],
    ['lamp.set', { levle: 2 }, /levle/],
    ['lamp.set', { level: 2, variant: 7 }, /no variant 7/],
    ['maths.double', {}, /value/],
    ['lamp.smash', {}, /no command "lamp\.smash"/],
  ])('refuses %s with %j, and changes nothing', async (id, args, message) => {
    const { commands, scene } = await workbench();
    await expect(commands.execute(id, args)).rejects.toThrow(message);
    expect(scene.history.canUndo).toBe(false);
  });

  it('checks conditions on every call', async () => {
    const { commands, workspace } = await workbench();
    workspace.writable = false;
    await expect(commands.execute(set, { level: 2 })).rejects.toThrow('<reason.readOnly>');
    workspace.scene = undefined;
    await expect(commands.execute(brighten)).rejects.toThrow('<reason.noModel>');
  });

  it('leaves alone the settings that an edit does not name', async () => {
    const { commands, scene } = await workbench();
    await commands.execute(set, { on: false });
    await commands.execute(set, { level: 2, on: undefined });
    expect(scene.read(lamp)).toEqual({ level: 2, on: false });
  });

  it('refuses an edit that would leave a slice invalid', async () => {
    const { commands, scene } = await workbench();
    await commands.execute(brighten);
    await expect(commands.execute(brighten)).rejects.toThrow(/lamp: level/);
    expect(scene.read(lamp).level).toBe(4);
  });

  it('edits the variant on screen, a named one, or all of them in one step', async () => {
    const { commands, scene } = await workbench();
    const levels = () => [0, 3].map((index) => readSlice(scene.document, lamp, index).level);
    scene.showVariant(3);
    await commands.execute(set, { level: 2 });
    await commands.execute(set, { level: 0, variant: 0 });
    await commands.execute(brighten, { variant: 'all' });
    expect(levels()).toEqual([3, 5]);
    scene.history.undo();
    expect(levels()).toEqual([0, 2]);
  });

  it('changes a model-wide slice once for all variants', async () => {
    const { commands, scene } = await workbench();
    await commands.execute(note, { text: 'oak', variant: 'all' });
    expect([scene.read(notes).list, notes.defaults.list]).toEqual([['oak'], []]);
  });

  it('shows previews without recording them, so that a drag is one step', async () => {
    const { commands, scene } = await workbench();
    for (const level of [2, 3, 4]) commands.preview(set, { level });
    expect([scene.read(lamp).level, scene.history.canUndo]).toEqual([4, false]);
    commands.endPreview();
    expect(scene.read(lamp).level).toBe(1);
    commands.preview(set, { level: 3 });
    await commands.execute(set, { level: 3 });
    await commands.execute(set, { level: 3 });
    expect(scene.history.steps).toHaveLength(1);
  });

  it('tells observers of what succeeded, with its arguments, until they leave', async () => {
    const { commands } = await workbench();
    const heard = [];
    const observer = commands.observe(({ command, args }) => heard.push([command.id, args]));
    commands.preview(set, { level: 4 });
    await commands.execute(set, { level: 2, variant: 3 });
    await commands.execute(set, { level: 9 }).catch(() => {});
    await commands.execute(double, { value: 1 });
    observer.dispose();
    await commands.execute(brighten);
    expect(heard).toEqual([
      ['lamp.set', { level: 2, variant: 3 }],
      ['maths.double', { value: 1 }],
    ]);
  });

  it('wakes only the observers of the slice that changed', async () => {
    const { commands, scene } = await workbench();
    const seen = [];
    const stop = autorun(() => seen.push(scene.read(lamp).level));
    await commands.execute(set, { level: 2 });
    await commands.execute(note, { text: 'oak' });
    stop();
    expect(seen).toEqual([1, 2]);
  });
});
