// Takes furniture through the provider: sends the photo, polls until the model is ready, and hands it to the job.
import { fromStored, type Message, type StoredMessage } from '../../../contracts/message';
import { joined } from '../../../contracts/messages';
import { Refusal } from '../../../pipeline/refusal';
import { lockCompany } from '../../../server/domain/companies/quota';
import { removeFilesIfGone } from '../../../server/domain/models/after-job';
import { keepDraft } from '../../../server/domain/models/drafts';
import { ownerOf } from '../../../server/domain/models/queries';
import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { offload } from '../../../server/platform/offload/offload';
import { OutboundError } from '../../../server/platform/outbound/failure';
import { guardedFetch } from '../../../server/platform/outbound/fetch';
import { recordFailure } from '../../../server/platform/queue/job-runs';
import { again, type Again, type TaskContext, type TaskKind } from '../../../server/platform/queue/task-kind';
import { keys } from '../../../server/platform/storage-keys';
import { generateJob } from './generate-job';
import { discardPhoto, failGeneration, generationsOf, updateWorking, type AcceptedOrder } from './generations';
import { meshy } from './meshy';
import { generationMessages, providerMessages } from './messages';
import { preparePhoto } from './photo-offload';
import { ProviderError } from './provider';
import { startJob } from './start';

type ProviderOrder = AcceptedOrder & {
  since: number;
  /** How many tasks have been started at the provider, counting this one. */
  tries: number;
  /** How many requests in a row have failed. */
  setbacks?: number;
  /** Why the last one failed. */
  setback?: StoredMessage;
};

const MAX_TRIES = 2;
const MAX_BACKOFF = 16;
const DOWNLOAD = { maxBytes: 200_000_000, timeoutMs: 300_000 };

const giveUp = (cause: Message): ProviderError => new ProviderError(cause, 'refused');

/** The provider has no idempotency key and charges for each task, so a photo that may have arrived is never sent again. */
async function send(order: ProviderOrder, context: TaskContext): Promise<void> {
  const { files, database, settings, signal, commit } = context;
  const photo = { name: order.photo.path, bytes: await files.read(keys.upload(order, order.photo.id)) };
  const jpeg = await offload(context, preparePhoto, { photo, turn: order.recipe.turn });
  await commit((transaction) => updateWorking(transaction, order, { provider_task: '' }));
  try {
    await updateWorking(database, order, { provider_task: await meshy(settings).start(jpeg, signal) });
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    if (error.outcome !== 'later') throw giveUp(error.detail);
    await updateWorking(database, order, { provider_task: null });
    throw error;
  }
}

async function collect(
  order: ProviderOrder,
  glbUrl: string,
  { files, settings, signal, commit, jobs }: TaskContext,
): Promise<void> {
  const answer = await guardedFetch(settings, glbUrl, { ...DOWNLOAD, signal });
  if (!answer.ok) {
    const transient = answer.status >= 500 || answer.status === 429;
    throw new ProviderError(
      providerMessages.downloadFailed({ status: answer.status }),
      transient ? 'later' : 'refused',
    );
  }
  const provided = await keepDraft(files, order, new Uint8Array(await answer.arrayBuffer()), 'glb');
  await commit(async (transaction) =>
    updateWorking(transaction, order, { job_id: await startJob(transaction, order, provided) }),
  );
  jobs.wake();
}

async function step(order: ProviderOrder, context: TaskContext): Promise<Again<ProviderOrder> | void> {
  const { database, settings, signal, commit } = context;
  const row = await generationsOf(database, order.companyId)
    .where('reference', '=', order.reference)
    .executeTakeFirst();
  if (row?.state !== 'working' || row.job_id) return;
  if (!(await ownerOf(database, order.modelId))) throw giveUp(generationMessages.modelDeleted());
  if (!settings.PLINTH_MESHY_KEY) throw giveUp(generationMessages.noProvider());
  if (row.provider_task === '') throw giveUp(providerMessages.interrupted());

  const wait = (tries = order.tries): Again<ProviderOrder> =>
    again(settings.PLINTH_PROVIDER_POLL_SECONDS * 1000, { ...order, tries, setbacks: 0, setback: undefined });
  if (row.provider_task === null) return send(order, context).then(() => wait());
  const progress = await meshy(settings).progress(row.provider_task, signal);
  if (progress.state === 'working') return wait();
  if (progress.state === 'done') return collect(order, progress.glbUrl, context);
  if (!progress.again || order.tries >= MAX_TRIES) throw giveUp(progress.cause);
  await commit((transaction) => updateWorking(transaction, order, { provider_task: null }));
  return wait(order.tries + 1);
}

/** After a failed step: a retry with backoff, or the cause for giving up. */
function retryOrGiveUp(order: ProviderOrder, error: unknown, pollMs: number): Again<ProviderOrder> | Message {
  if (!(error instanceof ProviderError || error instanceof OutboundError || error instanceof Refusal)) throw error;
  const transient =
    error instanceof ProviderError ? error.outcome !== 'refused' : 'transient' in error && error.transient;
  if (!transient) return error.detail;
  const setbacks = (order.setbacks ?? 0) + 1;
  const delay = Math.max(pollMs * Math.min(MAX_BACKOFF, 2 ** setbacks), 'retryMs' in error ? error.retryMs : 0);
  return again(delay, { ...order, setbacks, setback: error.detail });
}

/** Also records a failed job, so that notifications and listeners report it like any other failure. */
async function fail(transaction: Database, order: ProviderOrder, error: Message, backend: Backend): Promise<void> {
  await lockCompany(transaction, order.companyId);
  await recordFailure(backend, transaction, generateJob, order, error);
  await failGeneration(backend, transaction, order, error);
}

function timedOut(seconds: number, lastFailure?: StoredMessage): Message {
  const timeout = providerMessages.timeout({ seconds });
  return lastFailure ? joined.sentences({ messages: [timeout, fromStored(lastFailure)] }) : timeout;
}

export const providerTask: TaskKind<ProviderOrder> = {
  name: 'provider',
  fail,
  async run(order, context) {
    const { PLINTH_PROVIDER_SECONDS: seconds, PLINTH_PROVIDER_POLL_SECONDS: poll } = context.settings;
    const next = await step(order, context).catch((error: unknown) => retryOrGiveUp(order, error, poll * 1000));
    if (!next) return;
    // After the step, so that a model which was finished while the server was down is still fetched.
    const left = order.since + seconds * 1000 - Date.now();
    if ('delayMs' in next && left > 0) return { ...next, delayMs: Math.min(next.delayMs, left) };
    const cause = 'delayMs' in next ? timedOut(seconds, next.payload?.setback) : next;
    await context.commit(async (transaction) => {
      await fail(transaction, order, cause, context);
      await discardPhoto(transaction, order);
    });
    await removeFilesIfGone(context, order);
  },
};
