import { randomUUID } from 'node:crypto';
import type { Remote } from '../../../cli/remote/client';
import type { Bar } from '../../../cli/remote/progress';
import { retryModel } from '../../../contracts/api/library';
import { addSource, getScene } from '../../../contracts/api/models';
import { cancelUpload } from '../../../contracts/api/uploads';
import { lossesAmong, warningsOf, type ImportOptions } from '../../../contracts/conversion';
import type { Message } from '../../../contracts/message';
import { uploadFiles } from '../../../contracts/parts/upload-files';
import { deliveryOf, uploadNewModel } from '../../../contracts/parts/upload-model';
import { recordPush } from '../contract/push';
import type { Step } from './compare';

export interface Destination {
  remote: Remote;
  collection: string;
  options: ImportOptions;
}

/** How long it waits for a lost connection. The next push goes on where this one stopped. */
const PATIENCE_MS = 120_000;

export interface Sent {
  id: string;
  warnings: string[];
  /** The model lacks textures or other files that it refers to. */
  isIncomplete: boolean;
}

function describeLosses(losses: { what: string; name: string }[]): string[] {
  const texts: Record<string, (names: string) => string> = {
    'variants.gone': (names) =>
      `The new file no longer has ${names}. It stays as it was until you delete it, or stop offering it, in the editor.`,
    'annotations.unsure': (names) => `The shape has changed. Check that these annotations are still on it: ${names}.`,
    'prepare.lostSplit': (names) => `The new file has no part ${names}. Split it off again in the editor.`,
    other: (names) => `The edits of ${names} found no place in the new file.`,
  };
  return Object.entries(texts).flatMap(([kind, text]) => {
    const own = losses.filter(({ what }) => (what in texts ? what : 'other') === kind);
    return own.length
      ? text([...new Set(own.map(({ what, name }) => name || what.replace(/\..*/, '')))].join(', '))
      : [];
  });
}

/** Creates or updates the server's model from the file. */
export async function sendModel(
  { remote, collection, options }: Destination,
  { model: { path, name, fingerprint, open }, is, known }: Step,
  bar: Bar,
): Promise<Sent> {
  const params = { uuid: known?.modelId ?? randomUUID() };
  const id = params.uuid;
  const record = (source?: string) =>
    remote.call(recordPush, { params, body: { collection, path, fingerprint, source } });
  const convert = async (jobId?: string): Promise<Message[]> =>
    jobId
      ? (await remote.finish(jobId, (done) => bar.show(0.5 + done / 2, 'converting'))).warningDetails
      : warningsOf((await remote.call(getScene, { params })).conversion);
  const sent = (warnings: Message[], more: string[] = []): Sent => ({
    id,
    warnings: [...warnings.map(({ message }) => message), ...more],
    isIncomplete: lossesAmong(warnings).length > 0,
  });

  // An earlier push may have been cut off while the model was converted, or while files were sent.
  if (known?.jobId) await convert(known.jobId);
  if (known?.failed) {
    const { job } = await remote.call(retryModel, { params });
    if (job) await convert(job.id);
  }
  if (is === 'moved') await record();
  if (is === 'moved' || is === 'unchanged') return sent([]);

  const model = await open();
  let share = 0;
  const transfer = {
    // The same files may be on their way for another collection.
    scope: collection,
    patienceMs: PATIENCE_MS,
    onSent: (done: number) => bar.show((share = done / 2), 'uploading'),
    onWaiting: (isWaiting: boolean) => bar.show(share, isWaiting ? 'reconnecting' : 'uploading'),
  };
  if (!known) {
    const { jobId } = await uploadNewModel(
      remote,
      model,
      { id, companyId: remote.companyId, name, ...options },
      transfer,
    );
    // A refused upload deletes its model, so recording fails. The job has the real cause.
    await record().catch(async (error: unknown) => {
      await convert(jobId);
      throw error;
    });
    return sent(await convert(jobId));
  }
  await remote.call(cancelUpload, { params });
  const { source, jobId } = await uploadFiles(remote, model.files, {
    ...transfer,
    modelUuid: id,
    take: () => remote.call(addSource, { params, body: { ...options, ...deliveryOf(model) } }),
  });
  const warnings = await convert(jobId);
  return sent(warnings, describeLosses((await record(source)).losses));
}
