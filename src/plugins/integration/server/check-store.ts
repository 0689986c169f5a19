// Tries an upload from end to end: the form that a browser sends, and what Plinth then does with the file.
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { messageOf } from '../../../core';
import type { Backend } from '../../../server/platform/backend';
import { StoreOutage } from '../../../server/platform/errors/outage';
import { logFailure } from '../../../server/platform/monitoring/log';
import { keys } from '../../../server/platform/storage-keys';
import type { Verdict } from '../contract';
import { causeOf, TIMEOUT_MS } from './check';

/** Enough for a bucket to take it in two parts, as it does most models. */
const LARGE_BYTES = 5 * 2 ** 20 + 1;
const FORM_BYTES = 1000;

interface Trial {
  sent: string;
  copy: string;
}

async function tryStore({ files }: Backend, { sent, copy }: Trial): Promise<void> {
  await files.write(sent, Readable.from([Buffer.alloc(LARGE_BYTES)]));
  await files.copy(sent, copy);
  if ((await files.read(copy)).length !== LARGE_BYTES) throw new StoreOutage('The file came back cut short');
  await files.remove(copy);
}

/** Gives the fault, if there is one. A form that goes to Plinth itself is sent only if its address takes uploads. */
async function tryForm(
  { address, grants, files }: Backend,
  key: string,
  reachable: boolean,
): Promise<string | undefined> {
  const { url, fields } = await grants.upload({ key, name: 'set-up.bin', maxBytes: FORM_BYTES });
  const target = new URL(url, address.public);
  const own = target.origin === address.public;
  if (own && !reachable) return undefined;
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, file: new Blob([Buffer.alloc(FORM_BYTES)]) }))
    body.append(name, value);
  const request = { method: 'POST', headers: { origin: address.public }, body, redirect: 'manual' } as const;
  const answer = await fetch(target, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(causeOf);
  const fault = (cause: string): string => `POST ${target.origin}: ${cause}`;
  if (typeof answer === 'string') return fault(answer);
  await answer.body?.cancel();
  if (!answer.ok) return fault(`HTTP ${answer.status}`);
  if (!own && !['*', address.public].includes(answer.headers.get('access-control-allow-origin') ?? ''))
    return fault(`no CORS rule for ${address.public}`);
  return (await files.size(key)) === FORM_BYTES ? undefined : fault('the file did not arrive');
}

export async function checkStore(backend: Backend, companyId: string, reachable: boolean): Promise<Verdict> {
  const trial = { sent: keys.staged(companyId, randomUUID()), copy: keys.staged(companyId, randomUUID()) };
  try {
    await tryStore(backend, trial);
    const fault = await tryForm(backend, trial.sent, reachable);
    return { check: 'store', state: fault ? 'failed' : 'passed', detail: fault ?? '' };
  } catch (error) {
    logFailure('The set-up check’s file was not stored')(error);
    // A disk's error names its paths, so only its code is shown.
    return { check: 'store', state: 'failed', detail: (error as NodeJS.ErrnoException).code ?? messageOf(error) };
  } finally {
    // What cannot be removed now is cleared away with abandoned uploads.
    await Promise.allSettled(Object.values(trial).map((key) => backend.files.remove(key)));
  }
}
