import { compose, invert, multiply, type Matrix } from '../../contracts/affine';
import { getUsage } from '../../contracts/api/account';
import { searchModels } from '../../contracts/api/library';
import { convertModel, type SourceFacts } from '../../contracts/api/models';
import { importOptionsSchema, type Conversion, type ImportOptions } from '../../contracts/conversion';
import { canEdit, carryOver, COMMANDS, defineAction, PLUGINS, type Resolve } from '../../core';
import {
  API,
  I18N,
  MESSAGES,
  OPEN_MODEL,
  PROGRESS,
  QUERIES,
  sendFiles,
  uploadSource,
  type ChosenFile,
} from '../../services';
import { pickFiles } from '../../workbench/kit';
import { save } from '../editor/api';

/** From the file's own space to the source's. */
const fileToSource = ({ metresPerUnit: scale, up }: Conversion): Matrix =>
  compose([0, 0, 0], [up === 'z' ? -90 : 0, 0, 0], [scale, scale, scale]);

/** Carries over the edits of every variant that showed the source `name` to that source's new conversion. */
function carryEdits(get: Resolve, before: SourceFacts, name: string | undefined, source: string | undefined): void {
  const { state } = get(OPEN_MODEL);
  if (state.is !== 'open') return;
  const { facts, conversion } = state.sources.get(source)!;
  const change = {
    source,
    from: before.facts,
    to: facts,
    reconversion: multiply(fileToSource(conversion), invert(fileToSource(before.conversion))),
  };
  const showing = state.scene.document.variants.filter((variant) => variant.source === name);
  const carried = showing.reduce((document, { index }) => {
    const result = carryOver(document, get(PLUGINS).all('slices'), { ...change, variant: index });
    for (const loss of result.losses) get(MESSAGES).show('warning', get(I18N).message(loss.what, { name: loss.name }));
    return result.document;
  }, state.scene.document);
  state.scene.replace('conversion.run', carried);
}

/** The model's first upload is converted in place, so the editor saves and opens it anew. */
async function convertFirst(get: Resolve, body: ImportOptions, files: readonly ChosenFile[]): Promise<void> {
  const model = get(OPEN_MODEL);
  const api = get(API);
  const { companyId, id: uuid } = model.record!;
  await get(COMMANDS).execute(save, { quiet: true });
  await sendFiles(api, { companyId, uuid }, files);
  const job = await api.call(convertModel, { params: { uuid }, body });
  await get(QUERIES).finishJob(job.id);
  void get(QUERIES).invalidate(searchModels, getUsage);
  if (model.id !== uuid) return;
  // Again, for whatever was edited while the job ran.
  await get(COMMANDS).execute(save, { quiet: true });
  model.open(uuid, model.scene?.variant);
  await model.loaded();
}

async function convertAgain(get: Resolve, body: ImportOptions, files: readonly ChosenFile[] = []): Promise<void> {
  const model = get(OPEN_MODEL);
  const uuid = model.id;
  const before = model.source!;
  const from = model.scene!.source;
  const converting = from
    ? uploadSource(get, files, { ...body, from })
    : convertFirst(get, body, files).then(() => undefined);
  const source = await get(PROGRESS).track<string | undefined>(converting);
  if (model.id !== uuid) return;
  carryEdits(get, before, from, source);
  if (!from) await get(COMMANDS).execute(save, { quiet: true });
  await model.loaded();
  get(MESSAGES).show('success', get(I18N).message('conversion.done'));
}

export const convert = defineAction({
  id: 'conversion.run',
  args: importOptionsSchema,
  when: [canEdit],
  run: (args, get) => convertAgain(get, args),
});

/** The same with one argument required, so that the palette asks for it. */
export const setUnit = defineAction({
  ...convert,
  id: 'conversion.setUnit',
  args: importOptionsSchema.pick({ unit: true }).required(),
});
export const setUp = defineAction({
  ...convert,
  id: 'conversion.setUp',
  args: importOptionsSchema.pick({ up: true }).required(),
});

export const addFiles = defineAction({
  id: 'conversion.addFiles',
  when: [canEdit],
  async run(_, get) {
    const { source } = get(OPEN_MODEL);
    const files = await pickFiles();
    if (files.length && get(OPEN_MODEL).source === source) await convertAgain(get, {}, files);
  },
});
