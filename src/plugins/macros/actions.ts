import { z } from 'zod';
import { decodeText } from '../../contracts/text';
import { canEdit, COMMANDS, defineAction, hasModel, validate, type Condition, type Resolve } from '../../core';
import { API, Handled, hasScope, I18N, MESSAGES, OPEN_MODEL, PREFERENCES, QUERIES } from '../../services';
import { pickFiles, saveFile } from '../../workbench/kit';
import { COPIED_LOOK, findMacro, lookOf, macroChoices, MACROS } from './api';
import { createMacro, deleteMacro, listMacros, updateMacro } from './contract/endpoints';
import { macroNameSchema, macroSchema, parseMacro, writeMacro, type Macro } from './contract/macro';
import { EDITING } from './editing';
import { RECORDER } from './recorder';
import { checkMacro, replay } from './replay';

const mayWrite = hasScope('modelW');
const isRecording: Condition = (get) => get(RECORDER).recording !== undefined || 'macros.notRecording';
/** `macro` is a name or an id. */
const ofOne = { args: z.object({ macro: z.string().min(1) }), choices: { macro: macroChoices } };
const hasKeymap: Condition = (get) => get(COMMANDS).find('keymap.rebind') !== undefined || 'macros.noKeymap';

export const record = defineAction({
  id: 'macros.record',
  when: [canEdit, (get) => !get(RECORDER).recording || 'macros.recordingAlready'],
  run: (_, get) => get(RECORDER).start(get(OPEN_MODEL).scene!),
});

export const discard = defineAction({
  id: 'macros.discard',
  when: [isRecording],
  run: (_, get) => get(RECORDER).dispose(),
});

async function store(get: Resolve, macro: Macro, existing?: { id: string; revision: number }): Promise<{ id: string }> {
  checkMacro(get, macro);
  const api = get(API);
  const { id } = await (
    existing
      ? api.call(updateMacro, { params: { uuid: existing.id }, body: { revision: existing.revision, macro } })
      : api.call(createMacro, { body: { macro } })
  ).finally(() => get(QUERIES).invalidate(listMacros));
  get(MESSAGES).show('success', get(I18N).t('macros.saved', { name: macro.name }));
  return { id };
}

/** With a `name` it saves the macro, and without one it asks for it. */
export const stop = defineAction({
  id: 'macros.stop',
  args: z.object({ name: macroNameSchema.optional() }),
  when: [isRecording],
  async run({ name }, get) {
    const recorder = get(RECORDER);
    const { steps, filesFrom } = recorder;
    const files = filesFrom.length > 0 && { filesFrom };
    const macro: Macro = { format: 1, name: name ?? '', steps, ...files };
    const saved = steps.length && name ? await store(get, validate(macroSchema, macro, name)) : undefined;
    if (!steps.length) get(MESSAGES).show('info', get(I18N).t('macros.nothingRecorded'));
    else if (!name) get(EDITING).show({ macro });
    recorder.dispose();
    return saved;
  },
});

export const run = defineAction({
  id: 'macros.run',
  ...ofOne,
  when: [canEdit],
  async run(args, get) {
    const { scene } = get(OPEN_MODEL);
    const { macro } = await findMacro(get, args.macro);
    if (get(OPEN_MODEL).scene === scene) await replay(get, macro, 'macros.run');
  },
});

export const edit = defineAction({
  id: 'macros.edit',
  ...ofOne,
  when: [mayWrite],
  async run(args, get) {
    const stored = await findMacro(get, args.macro);
    get(EDITING).show({ macro: stored.macro, stored });
  },
});

/** With `id` and `revision`, it replaces that macro. */
export const save = defineAction({
  id: 'macros.save',
  args: z.object({ json: z.string(), id: z.uuid().optional(), revision: z.int().optional() }),
  hidden: true,
  when: [mayWrite],
  async run({ json, id, revision = 0 }, get) {
    const saved = await store(get, parseMacro(json), id ? { id, revision } : undefined);
    get(EDITING).show(undefined);
    return saved;
  },
});

async function confirm(get: Resolve, id: string, name: string): Promise<void> {
  const { t } = get(I18N);
  const question = { title: t(id), text: t(`${id}.about`, { name }), accept: t(id), dangerous: true };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
}

export const close = defineAction({
  id: 'macros.close',
  args: z.object({ unsaved: z.boolean().optional() }),
  hidden: true,
  async run({ unsaved }, get) {
    if (unsaved) await confirm(get, 'macros.drop', '');
    get(EDITING).show(undefined);
  },
});

/** Without `key`, it asks for the keys. */
export const bind = defineAction({
  id: 'macros.bind',
  ...ofOne,
  args: ofOne.args.extend({ key: z.string().min(1).optional() }),
  when: [mayWrite, hasKeymap],
  async run({ macro, key }, get) {
    const call = { command: run.id, args: { macro: (await findMacro(get, macro)).id } };
    await get(COMMANDS).execute(key ? 'keymap.bind' : 'keymap.rebind', { ...call, key });
  },
});

export const remove = defineAction({
  id: 'macros.delete',
  ...ofOne,
  when: [mayWrite],
  async run(args, get) {
    const { id, macro } = await findMacro(get, args.macro);
    await confirm(get, 'macros.delete', macro.name);
    await get(API).call(deleteMacro, { params: { uuid: id } });
    await get(QUERIES).invalidate(listMacros);
    if (hasKeymap(get) === true) await get(COMMANDS).execute('keymap.unbind', { command: run.id, args: { macro: id } });
  },
});

export const exportFile = defineAction({
  id: 'macros.export',
  ...ofOne,
  when: [hasScope('modelR')],
  async run(args, get) {
    const { macro } = await findMacro(get, args.macro);
    saveFile(new Blob([writeMacro(macro)], { type: 'application/json' }), `${macro.name}.json`);
    return macro;
  },
});

const MAX_FILE_BYTES = 1_000_000;

export const importFile = defineAction({
  id: 'macros.import',
  when: [mayWrite],
  async run(_, get) {
    const [chosen] = await pickFiles({ accept: '.json,application/json', multiple: false });
    if (!chosen) return;
    if (chosen.file.size > MAX_FILE_BYTES) throw get(I18N).error('macros.tooBig', { name: chosen.path });
    get(EDITING).show({ macro: parseMacro(decodeText(new Uint8Array(await chosen.file.arrayBuffer()))) });
  },
});

export const reload = defineAction({ id: 'macros.reload', hidden: true, run: (_, get) => get(MACROS).refresh() });

export const copyLook = defineAction({
  id: 'macros.copyLook',
  when: [hasModel],
  run(_, get) {
    const { id, name, scene } = get(OPEN_MODEL);
    const look = lookOf(get, { id: id!, name }, scene!.document, scene!.variant);
    get(PREFERENCES).set(COPIED_LOOK, look);
    get(MESSAGES).show('success', get(I18N).t('macros.copyLook.done'));
    return look;
  },
});

export const pasteLook = defineAction({
  id: 'macros.pasteLook',
  when: [canEdit, (get) => get(PREFERENCES).get(COPIED_LOOK) !== null || 'macros.noLook'],
  run: (_, get) => replay(get, get(PREFERENCES).get(COPIED_LOOK)!, 'macros.pasteLook'),
});
