import { z } from 'zod';
import { exportAdvice, exportAdviceAmong, unexportedAmong } from '../../contracts/closed-formats';
import { acceptedFormats, listNames } from '../../contracts/files';
import { MessageError, toMessage, type Message } from '../../contracts/message';
import { fileMessages, joined } from '../../contracts/messages';
import { acceptOf, hasModelFile } from '../../contracts/upload-plan';
import { COMMANDS, defineAction, type Condition, type Resolve } from '../../core';
import {
  API,
  CONFIG,
  editorPath,
  Handled,
  hasScope,
  I18N,
  MESSAGES,
  OPEN_MODEL,
  type ChosenFile,
} from '../../services';
import { NAVIGATION, pickFiles } from '../../workbench/kit';
import { isWaiting, UPLOADS } from './uploads';

export const UPLOAD_PATH = '/uploadPage';
const REASONS_SHOWN = 3;

const idle: Condition = (get) => !(get(UPLOADS).running || get(UPLOADS).isReading) || 'upload.busy';
const when = [hasScope('modelW'), idle];

/** A drop of one model ends in the editor. With several, each row links to its model. */
async function sendRows(get: Resolve): Promise<{ models: string[] }> {
  const uploads = get(UPLOADS);
  const navigation = get(NAVIGATION);
  const i18n = get(I18N);
  const startedOn = navigation.visit?.pathname;
  await uploads.send();
  const { rows, leftOut } = uploads;
  const models = rows.flatMap(({ model }) => model ?? []);
  const [only] = rows.length === 1 ? rows : [];
  const elsewhere = navigation.visit?.pathname !== startedOn;
  if (only?.error) throw elsewhere ? new MessageError(only.error) : new Handled(only.error.message);
  if (only) uploads.show([]);
  // Its list goes with the page.
  if (only?.model && leftOut.length)
    get(MESSAGES).show('warning', joined.sentences({ messages: leftOut.slice(0, REASONS_SHOWN) }));
  if (only && !only.model) throw new Handled(i18n.t('error.cancelled'));

  const incomplete = rows.filter(({ warnings }) => warnings?.length);
  const path = only?.model && editorPath(only.model, 0, true);
  if (path && !elsewhere && navigation.canGo(path)) await navigation.go(path);
  else if (incomplete.length)
    get(MESSAGES).show('warning', i18n.message('upload.finishedIncomplete', { count: incomplete.length }));
  else if (models.length) get(MESSAGES).show('success', i18n.message('upload.finished', { count: models.length }));
  return { models: models.map(({ id }) => id) };
}

async function takeFiles(files: ChosenFile[], get: Resolve): Promise<{ models: string[] }> {
  const uploads = get(UPLOADS);
  const navigation = get(NAVIGATION);
  const i18n = get(I18N);
  if (navigation.visit?.pathname !== UPLOAD_PATH) await navigation.go(UPLOAD_PATH);
  // A model that was refused for a missing file takes that file.
  if (!hasModelFile(files, get(CONFIG).formats) && (await uploads.addToFailed(files))) return sendRows(get);
  const refuse = (causes: Message[]): never => {
    uploads.show([], causes.slice(0, REASONS_SHOWN));
    throw new Handled(joined.sentences({ messages: uploads.refusals }).message);
  };
  const { models, unsupported, skipped, failures } = await uploads
    .plan(files)
    .catch((error: unknown) => refuse([toMessage(error)]));
  if (!models.length) {
    const causes = [...failures, ...exportAdviceAmong(unsupported)];
    const names = listNames(files.map(({ path }) => path));
    refuse(causes.length ? causes : [fileMessages.noModel({ names, formats: acceptedFormats(get(CONFIG).formats) })]);
  }
  const modelPaths = models.map((model) => model.files[0]!.path);
  const unexported = unexportedAmong(unsupported, modelPaths);
  const strays = unsupported.filter((path) => !unexported.includes(path));
  if (strays.length) get(MESSAGES).show('info', i18n.message('upload.skipped', { names: listNames(strays) }));
  const advice = unexported.map((path) => exportAdvice(path)!);
  uploads.show(models, [], [...failures, ...advice, ...skipped.map(({ reason }) => reason)]);
  if (uploads.rows.length === 1) return sendRows(get);
  await uploads.flagKnown();
  return { models: [] };
}

/** Makes `model.inspect` wait for the model that this work may open. */
function opening<T>(get: Resolve, work: Promise<T>): Promise<T> {
  get(OPEN_MODEL).waitFor(work);
  return work;
}

export const take = defineAction({
  id: 'upload.take',
  hidden: true,
  when,
  run: (_, get) => opening(get, takeFiles(get(UPLOADS).chosen.splice(0), get)),
});

export const choose = defineAction({
  id: 'upload.choose',
  args: z.object({ folder: z.boolean().optional() }),
  when,
  async run({ folder }, get) {
    get(UPLOADS).chosen = await pickFiles({ accept: acceptOf(get(CONFIG).formats), folder });
    return get(UPLOADS).chosen.length ? get(COMMANDS).execute(take) : undefined;
  },
});

export const sample = defineAction({
  id: 'upload.sample',
  when,
  run(_, get) {
    const file = get(API).request<Blob>({ url: '/sdk/sample.glb', responseType: 'blob' });
    return opening(
      get,
      file.then((blob) => takeFiles([{ path: `${get(I18N).t('upload.sample.name')}.glb`, file: blob }], get)),
    );
  },
});

export const start = defineAction({
  id: 'upload.start',
  hidden: true,
  when: [...when, (get) => get(UPLOADS).rows.some(isWaiting) || 'upload.nothing'],
  run: (_, get) => opening(get, sendRows(get)),
});

export const include = defineAction({
  id: 'upload.include',
  args: z.object({ row: z.int().min(0), included: z.boolean() }),
  hidden: true,
  when,
  run: ({ row, included }, get) => get(UPLOADS).update(row, { included }),
});

/** Stops what is being sent or, when nothing is, clears the list. */
export const cancel = defineAction({
  id: 'upload.cancel',
  when: [(get) => get(UPLOADS).rows.length > 0 || 'upload.nothing'],
  run: (_, get) => (get(UPLOADS).running ? get(UPLOADS).running?.abort() : get(UPLOADS).show([])),
});
