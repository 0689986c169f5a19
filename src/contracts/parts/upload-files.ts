// Sends files in parts, and goes on where it stopped. The workbench and the command line both use it.
import { beginUpload, cancelUpload, finishUpload, type DeclaredFile } from '../api/uploads';
import type { DeliveredFile } from '../file-content';
import { MessageError } from '../message';
import { partMessages } from './messages';
import { crc32Of } from './read-parts';
import { sendParts } from './send-parts';
import { isOutage, type RequestFailure, type Transport } from './transport';

const LANES = 3;
/** A connection can die without closing. A slow one is silent too, while its buffers drain. */
const SILENCE_MS = 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
/** Attempts in a row that reach the server and get no part through. Then the fault is not in the connection. */
const MAX_FRUITLESS = 8;
/** For faults that may pass: a server's error, a grant that expired in a laptop's sleep, parts that another tab took. */
const MAX_FAULTS = 3;
const PASSING_FAULTS = [
  'grant.uploadExpired',
  'grant.cutShort',
  'upload.notBegun',
  'upload.notArrived',
  'upload.noFiles',
];

export interface UploadFilesOptions<T> {
  /** The id under which the files are staged once all have arrived. */
  modelUuid: string;
  /** Keeps this upload apart from others of the same files by the same sender. */
  scope?: string;
  /** They are for an edit or an order, such as a texture or a photo, and not a model's files. */
  asset?: boolean;
  /** The call that takes the staged files. It is repeated, with all before it, if the connection fails. */
  take(): Promise<T>;
  /** Finds the result of a `take` whose answer was lost. */
  recover?(): Promise<T | undefined>;
  signal?: AbortSignal;
  /** How long it goes on trying without progress. */
  patienceMs: number;
  silenceMs?: number;
  /** From 0 to 1. It steps back when a part has to be sent again. */
  onSent?(share: number): void;
  onWaiting?(isWaiting: boolean): void;
}

/** A store answers an expired grant in a form of its own, with no code. */
function mayPass(error: unknown): boolean {
  const { status, code = '' } = error as RequestFailure;
  return status === 500 || PASSING_FAULTS.includes(code) || (status === 403 && /^(error\.status)?$/.test(code));
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
    signal?.addEventListener('abort', end);
  });
}

/** Runs requests, and aborts them once `alive` has not been called for a time. That counts as an outage. */
async function untilSilent<T>(
  { signal, silenceMs = SILENCE_MS }: Pick<UploadFilesOptions<T>, 'signal' | 'silenceMs'>,
  work: (signal: AbortSignal, alive: () => void) => Promise<T>,
): Promise<T> {
  const silent = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOver = false;
  const alive = (): void => {
    clearTimeout(timer);
    // A failed request's body may still be read afterwards, and a timer would keep the command from ending.
    if (!isOver) timer = setTimeout(() => silent.abort(), silenceMs);
  };
  alive();
  try {
    return await work(signal ? AbortSignal.any([signal, silent.signal]) : silent.signal, alive);
  } catch (error) {
    throw silent.signal.aborted ? Object.assign(new MessageError(partMessages.stalled()), { status: 0 }) : error;
  } finally {
    isOver = true;
    clearTimeout(timer);
  }
}

/** A cancel or a refusal leaves nothing on the server. After any other failure the parts wait there for a day. */
export async function uploadFiles<T>(
  transport: Transport,
  files: readonly DeliveredFile[],
  options: UploadFilesOptions<T>,
): Promise<T> {
  const { modelUuid, scope, asset, take, recover, signal, patienceMs, onSent, onWaiting } = options;
  const declared: DeclaredFile[] = [];
  for (const each of files)
    declared.push({ name: each.path, bytes: each.file.size, checksum: (await crc32Of(each, signal)).toString(16) });

  let uploadId: string | undefined;
  let wasOffered = false;
  const progressNow = () => ({ at: Date.now(), failures: 0, fruitless: 0, faults: 0 });
  let sinceProgress = progressNow();

  async function attempt(isFirst: boolean): Promise<T> {
    const found = wasOffered ? await recover?.() : undefined;
    if (found !== undefined) return found;
    await untilSilent(options, async (watched, alive) => {
      const body = { files: declared, scope, asset };
      const upload = await transport.call(beginUpload, { body }, { signal: watched });
      uploadId = upload.id;
      sinceProgress.fruitless++;
      onWaiting?.(false);
      await sendParts(transport, files, upload, {
        signal: watched,
        // On a connection that has failed, one part at a time has the best chance.
        lanes: isFirst ? LANES : 1,
        onSent: (share) => (alive(), onSent?.(share)),
        onPartArrived: () => void (sinceProgress = progressNow()),
      });
      await transport.call(finishUpload, { params: { uuid: upload.id }, body: { modelUuid } }, { signal: watched });
    });
    // The call whose answer was lost may still have been at work, and have taken the files since.
    if (wasOffered) return take().catch(async (error: unknown) => (await recover?.()) ?? Promise.reject(error));
    wasOffered = true;
    return take();
  }

  /** Not waited for: without a connection it would hold up the cancel, and the server's sweep does it later. */
  function discard(): void {
    if (uploadId) transport.call(cancelUpload, { params: { uuid: uploadId } }).catch(() => undefined);
  }

  for (let isFirst = true; ; isFirst = false) {
    try {
      return await attempt(isFirst);
    } catch (error) {
      const isOut = isOutage(error);
      if (signal?.aborted || !(isOut || mayPass(error))) {
        discard();
        throw error;
      }
      if (!isOut && ++sinceProgress.faults >= MAX_FAULTS) throw error;
      if (sinceProgress.fruitless >= MAX_FRUITLESS || Date.now() - sinceProgress.at > patienceMs) throw error;
      onWaiting?.(isOut);
      await pause(Math.min(FIRST_PAUSE_MS * 2 ** sinceProgress.failures++, LONGEST_PAUSE_MS), signal);
    }
  }
}
