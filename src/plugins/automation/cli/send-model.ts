import { randomUUID } from 'node:crypto';
import { send, type Remote } from '../../../cli/remote/client';
import type { Bar } from '../../../cli/remote/progress';
import { retryModel } from '../../../contracts/api/library';
import { addSource, postModel } from '../../../contracts/api/models';
import { cancelUpload, presign } from '../../../contracts/api/uploads';
import type { ImportOptions } from '../../../contracts/conversion';
import type { ChosenFile } from '../../../contracts/upload-plan';
import { recordPush } from '../contract/push';
import type { Step } from './compare';

export interface Destination {
  remote: Remote;
  collection: string;
  options: ImportOptions;
}

const CHUNK_BYTES = 256 * 1024;

/** Streams a form with a Content-Length, which S3 requires. */
async function postForm(
  url: string,
  fields: Record<string, string | Blob>,
  onSent: (share: number) => void,
): Promise<void> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  const encoded = new Response(form);
  const bytes = new Uint8Array(await encoded.arrayBuffer());
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      onSent(at / bytes.length);
      yield bytes.subarray(at, at + CHUNK_BYTES);
    }
  }
  const headers = { 'content-type': encoded.headers.get('content-type')!, 'content-length': String(bytes.length) };
  await send(url, { method: 'POST', headers, body: chunks(), duplex: 'half' } as unknown as RequestInit);
}

async function stage(remote: Remote, uuid: string, files: ChosenFile[], bar: Bar): Promise<void> {
  const total = files.reduce((sum, { file }) => sum + file.size, 0) || 1;
  let sent = 0;
  for (const { path, file } of files) {
    const body = { name: path, customerUuid: remote.companyId, modelUuid: uuid, bytes: file.size };
    const { url, fields } = await remote.call(presign, { body });
    await postForm(url, { ...fields, file }, (share) => bar.show((sent + share * file.size) / total / 2, 'uploading'));
    sent += file.size;
  }
}

function describeLosses(losses: { what: string; name: string }[]): string[] {
  const texts: Record<string, (names: string) => string> = {
    'variants.gone': (names) =>
      `The new file no longer has ${names}. It stays as it was until you delete it, or stop offering it, in the editor.`,
    'annotations.unsure': (names) => `The shape has changed. Check that these annotations are still on it: ${names}.`,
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
): Promise<{ id: string; warnings: string[] }> {
  const params = { uuid: known?.modelId ?? randomUUID() };
  const id = params.uuid;
  const record = (source?: string) =>
    remote.call(recordPush, { params, body: { collection, path, fingerprint, source } });
  const convert = async (jobId: string): Promise<string[]> =>
    (await remote.finish(jobId, (done) => bar.show(0.5 + done / 2, 'converting'))).warnings;

  // An earlier push may have been cut off while the model was converted, or while files were sent.
  if (known?.jobId) await convert(known.jobId);
  if (known?.failed) {
    const { job } = await remote.call(retryModel, { params });
    if (job) await convert(job.id);
  }
  if (is === 'moved') await record();
  if (is === 'moved' || is === 'unchanged') return { id, warnings: [] };
  if (known) await remote.call(cancelUpload, { params });
  await stage(remote, id, await open(), bar).catch(async (error: unknown) => {
    await remote.call(cancelUpload, { params }).catch(() => undefined);
    throw error;
  });

  if (!known) {
    const { jobId } = await remote.call(postModel, { body: { id, companyId: remote.companyId, name, ...options } });
    // A refused upload deletes its model, so recording fails. The job has the real cause.
    await record().catch(async (error: unknown) => {
      await convert(jobId!);
      throw error;
    });
    return { id, warnings: await convert(jobId!) };
  }
  const { source, jobId } = await remote.call(addSource, { params, body: options });
  const warnings = await convert(jobId);
  return { id, warnings: [...warnings, ...describeLosses((await record(source)).losses)] };
}
