// Takes furniture through the provider: sends the photo, asks until the model is there, and hands it to the job.
import { plainMessage } from '../../contracts/message';
import { Refusal } from '../../pipeline/refusal';
import { lockCompany } from '../account/quota';
import type { Database } from '../adapters/database/connect';
import type { WorkResult } from '../jobs/job-kind';
import { enqueue } from '../jobs/queue';
import { again, type Again, type TaskContext, type TaskKind } from '../jobs/task-kind';
import { announce } from '../model-events';
import { keepDraft } from '../models/drafts';
import { offload } from '../offload/offload';
import { OutboundError } from '../outbound/failure';
import { guardedFetch } from '../outbound/fetch';
import { keys, type ModelRef } from '../storage-keys';
import { generateJob } from './generate-job';
import { discardPhoto, failGeneration, generationsOf, updateWorking, type Accepted } from './generations';
import { meshy } from './meshy';
import { unavailable } from './offer';
import { preparePhoto } from './photo-offload';
import { ProviderError } from './provider';
import { startJob } from './start';

type Errand = Accepted & {
  since: number;
  /** How many of the provider's tasks this is, and how many requests in a row went wrong, with the last cause. */
  tries: number;
  setbacks?: number;
  setback?: string;
};

const MAX_TRIES = 2;
const MAX_BACKOFF = 16;
const DOWNLOAD = { maxBytes: 200_000_000, timeoutMs: 300_000 };

const giveUp = (cause: string): ProviderError => new ProviderError(cause, 'refused');

/** The provider has no idempotency key and charges for each task, so a photo that may have arrived is never sent again. */
async function send(order: Errand, context: TaskContext): Promise<void> {
  const { files, database, settings, signal, commit } = context;
  const photo = { name: order.photo.path, bytes: await files.read(keys.upload(order, order.photo.id)) };
  const jpeg = await offload(context, preparePhoto, { photo, turn: order.recipe.turn });
  await commit((transaction) => updateWorking(transaction, order, { provider_task: '' }));
  try {
    await updateWorking(database, order, { provider_task: await meshy(settings).start(jpeg, signal) });
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    if (error.outcome !== 'later') throw giveUp(error.message);
    await updateWorking(database, order, { provider_task: null });
    throw error;
  }
}

async function collect(
  order: Errand,
  glbUrl: string,
  { files, settings, signal, commit, jobs }: TaskContext,
): Promise<void> {
  const answer = await guardedFetch(settings, glbUrl, { ...DOWNLOAD, signal });
  if (!answer.ok) {
    const mayPass = answer.status >= 500 || answer.status === 429;
    throw new ProviderError(
      `The provider’s model could not be fetched (${answer.status})`,
      mayPass ? 'later' : 'refused',
    );
  }
  const provided = await keepDraft(files, order, new Uint8Array(await answer.arrayBuffer()), 'glb');
  await commit(async (transaction) =>
    updateWorking(transaction, order, { job_id: await startJob(transaction, order, provided) }),
  );
  jobs.wake();
}

async function step(order: Errand, context: TaskContext): Promise<Again<Errand> | void> {
  const { database, settings, signal, commit } = context;
  const row = await generationsOf(database, order.companyId)
    .where('reference', '=', order.reference)
    .executeTakeFirst();
  if (row?.state !== 'working' || row.job_id) return;
  if (!(await hasModel(database, order))) throw giveUp('The model was deleted');
  const missing = unavailable(settings, 'furniture');
  if (missing) throw giveUp(missing);
  if (row.provider_task === '') throw giveUp('The server stopped while it sent the photo to the provider');

  const wait = (tries = order.tries): Again<Errand> =>
    again(settings.PLINTH_PROVIDER_POLL_SECONDS * 1000, { ...order, tries, setbacks: 0, setback: undefined });
  if (row.provider_task === null) return send(order, context).then(() => wait());
  const progress = await meshy(settings).progress(row.provider_task, signal);
  if (progress.state === 'working') return wait();
  if (progress.state === 'done') return collect(order, progress.glbUrl, context);
  if (!progress.again || order.tries >= MAX_TRIES) throw giveUp(progress.cause);
  await commit((transaction) => updateWorking(transaction, order, { provider_task: null }));
  return wait(order.tries + 1);
}

const hasModel = async (database: Database, { modelId }: Accepted): Promise<boolean> =>
  (await database.selectFrom('models').select('id').where('id', '=', modelId).executeTakeFirst()) !== undefined;

/** The step after one that went wrong, or the cause for giving up. */
function afterSetback(order: Errand, error: unknown, pollMs: number): Again<Errand> | string {
  if (!(error instanceof ProviderError || error instanceof OutboundError || error instanceof Refusal)) throw error;
  const passing =
    error instanceof ProviderError ? error.outcome !== 'refused' : 'transient' in error && error.transient;
  if (!passing) return error.message;
  const setbacks = (order.setbacks ?? 0) + 1;
  const delay = Math.max(pollMs * Math.min(MAX_BACKOFF, 2 ** setbacks), 'retryMs' in error ? error.retryMs : 0);
  return again(delay, { ...order, setbacks, setback: error.message });
}

/** With a failed job, so that notifications and listeners tell of it as of any other failure. */
async function fail(transaction: Database, order: Errand, error: string): Promise<void> {
  const { companyId, modelId } = order;
  await lockCompany(transaction, companyId);
  const { id } = await enqueue<ModelRef, WorkResult>(transaction, generateJob, { companyId, modelId });
  await transaction.updateTable('jobs').set({ state: 'failed', error }).where('id', '=', id).execute();
  await announce(transaction, {
    type: 'failed',
    companyId,
    modelId,
    job: { id, kind: generateJob.name },
    error: plainMessage(error),
  });
  await failGeneration(transaction, order, error);
}

export const providerTask: TaskKind<Errand> = {
  name: 'provider',
  // TRANSITION
  fail: (transaction, order, cause) => fail(transaction, order, cause.message),
  async run(order, context) {
    const { PLINTH_PROVIDER_SECONDS: seconds, PLINTH_PROVIDER_POLL_SECONDS: poll } = context.settings;
    const next = await step(order, context).catch((error: unknown) => afterSetback(order, error, poll * 1000));
    if (!next) return;
    // After the step, so that a model which was finished while the server was down is still fetched.
    const left = order.since + seconds * 1000 - Date.now();
    if (typeof next !== 'string' && left > 0) return { ...next, delayMs: Math.min(next.delayMs, left) };
    const cause =
      typeof next === 'string'
        ? next
        : `The provider made no model within ${seconds} seconds. ${next.payload?.setback ?? ''}`.trim();
    await context.commit(async (transaction) => {
      await fail(transaction, order, cause);
      await discardPhoto(transaction, order);
    });
    if (!(await hasModel(context.database, order))) await context.files.remove(keys.model(order));
  },
};
