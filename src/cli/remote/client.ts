// A Plinth server, reached with an API key.
import { setTimeout as sleep } from 'node:timers/promises';
import { getCaller } from '../../contracts/api/account';
import type { Endpoint, EndpointInput, EndpointResult } from '../../contracts/api/endpoint';
import { getJob } from '../../contracts/api/models';
import type { Job } from '../../contracts/job';
import type { Message } from '../../contracts/message';
import type { Transport } from '../../contracts/parts/transport';
import { keyMessages } from '../../server/domain/access/messages';
import { UsageError } from '../usage-error';

export const CONNECTION_FLAGS = { url: { type: 'string' }, key: { type: 'string' } } as const;
export const CONNECTION_USAGE = '[--url URL] [--key KEY]';

export const POLL_MS = 250;
/** Work on the server survives a restart, so a read waits this long for it to come back. */
const RETRY_FOR_MS = 60_000;

const CHUNK_BYTES = 256 * 1024;

export class RemoteError extends Error {
  constructor(
    /** Zero when the server did not answer. */
    readonly status: number,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** The answer of a request that succeeded. A redirect is not followed, so that the key reaches no other host. */
export async function send(url: string, init: RequestInit): Promise<Response> {
  const { origin } = new URL(url);
  const response = await fetch(url, { ...init, redirect: 'manual' }).catch(({ cause, message }: Error) => {
    throw new RemoteError(0, `Cannot reach ${origin}: ${(cause as Error | undefined)?.message || message}`);
  });
  if (response.ok) return response;
  const { status, headers } = response;
  const { message, code } = (await response.json().catch(() => ({}))) as Partial<Message>;
  const moved = headers.has('location') ? `, and points to ${headers.get('location')}` : '';
  const hint = code?.startsWith('quota.')
    ? ` See the plans at ${origin}/billing`
    : code === 'site.noRoute'
      ? `: ${new URL(url).pathname}. Its plugin may be off on that server.`
      : '';
  const error = new RemoteError(status, (message ?? `${origin} answered ${status}${moved}`) + hint, code);
  throw Object.assign(error, { retrySeconds: Number(headers.get('retry-after')) });
}

export class Remote implements Transport {
  companyId = '';
  /** The company's limit for one file. */
  maxFileBytes = 0;

  private constructor(
    readonly url: string,
    private readonly key: string,
  ) {}

  static async connect(flags: { url?: string; key?: string }): Promise<Remote> {
    const { url = process.env.PLINTH_URL, key = process.env.PLINTH_API_KEY } = flags;
    if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new UsageError('Give the address of the server, such as https://3d.example.com, in --url or PLINTH_URL');
    if (!key?.trim())
      throw new UsageError('Give an API key in PLINTH_API_KEY or --key. An admin makes one under Automation.');
    const remote = new Remote(new URL(url).origin, key.trim());
    const caller = await remote.call(getCaller, {}).catch((error: RemoteError) => {
      // The server takes a text that it does not read as a key for a session's token, and asks to sign in.
      const isUnread = error.status === 401 && error.code !== keyMessages.invalid().code;
      throw isUnread
        ? new RemoteError(401, `${keyMessages.invalid().message}, or the server has API keys switched off`)
        : error;
    });
    return Object.assign(remote, { companyId: caller.companyId, maxFileBytes: caller.maxFileBytes });
  }

  get company(): { params: { companyId: string } } {
    return { params: { companyId: this.companyId } };
  }

  async call<E extends Endpoint>(
    endpoint: E,
    input: EndpointInput<E>,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<EndpointResult<E>> {
    const { params, query, body } = input as Partial<Record<'params' | 'query' | 'body', Record<string, string>>>;
    const path = endpoint.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params![name]!));
    const request = {
      method: endpoint.method,
      headers: { authorization: `Bearer ${this.key}`, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
      signal,
    };
    for (const started = Date.now(); ;) {
      try {
        const response = await send(`${this.url}/api${path}${query ? `?${new URLSearchParams(query)}` : ''}`, request);
        return (await response.json().catch((error: Error) => {
          if (!(error instanceof SyntaxError)) throw new RemoteError(0, `The connection to ${this.url} was lost`);
          throw new Error(`${this.url} does not answer as Plinth does`);
        })) as EndpointResult<E>;
      } catch (error) {
        const { status, retrySeconds } = error as RemoteError & { retrySeconds?: number };
        const isOutage = endpoint.method === 'GET' && this.companyId && (status === 0 || status > 500);
        if (!(isOutage || (status === 429 && retrySeconds)) || Date.now() - started > RETRY_FOR_MS) throw error;
        await sleep(Math.min((retrySeconds || 1) * 1000, RETRY_FOR_MS));
      }
    }
  }

  /** Streams the form with a Content-Length, which S3 requires. */
  async post(url: string, form: FormData, { signal, onSent }: Parameters<Transport['post']>[2]): Promise<void> {
    const encoded = new Response(form);
    const bytes = await encoded.bytes();
    async function* chunks(): AsyncGenerator<Uint8Array> {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        onSent(at / bytes.length);
        yield bytes.subarray(at, at + CHUNK_BYTES);
      }
    }
    const headers = { 'content-type': encoded.headers.get('content-type')!, 'content-length': String(bytes.length) };
    await send(url, { method: 'POST', headers, body: chunks(), duplex: 'half', signal } as unknown as RequestInit);
  }

  /** Follows a job to its end. Rejects with the cause when it fails. */
  async finish(uuid: string, onProgress: (done: number) => void): Promise<Job> {
    for (;;) {
      const job = await this.call(getJob, { params: { uuid } });
      if (job.state === 'done') return job;
      if (job.state === 'failed') throw new Error(job.error);
      onProgress(job.progress);
      await sleep(POLL_MS);
    }
  }
}
