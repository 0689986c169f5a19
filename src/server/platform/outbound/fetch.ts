import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { Agent, Response as UndiciResponse } from 'undici';
import type { Settings } from '../settings/settings';
import { OutboundError } from './failure';
import { checkedAddresses, checkUrl, type Resolver } from './guard';
import { outboundMessages as messages } from './messages';

export interface OutboundRequest {
  method?: string;
  /** Dropped on a redirect to another origin. */
  headers?: Record<string, string>;
  body?: string | Uint8Array | URLSearchParams | FormData;
  /** The only hosts that may be contacted, after a redirect too. Any public host by default. */
  hosts?: readonly string[];
  /** The limit on the response body, after decompression. */
  maxBytes?: number;
  /** Covers DNS, connections, redirects and the body. */
  timeoutMs?: number;
  /** Only a GET is redirected. Any other method gets the 3xx response. */
  maxRedirects?: number;
  signal?: AbortSignal;
  resolve?: Resolver;
}

type Allowed = Pick<Settings, 'PLINTH_OUTBOUND_ALLOW'>;

const DEFAULTS = { maxBytes: 10_000_000, timeoutMs: 30_000, maxRedirects: 3 };
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const MAX_AGENTS = 64;

const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

const agents = new Map<string, Agent>();

/** An agent that connects only to these addresses, even if DNS changes. It is cached to reuse its connections. */
async function pinnedTo(addresses: string[]): Promise<Agent> {
  const { Agent } = await import('undici');
  const key = addresses.toSorted().join();
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const pinned: LookupFunction = (_name, { all }, done) =>
    all ? done(null, found) : done(null, found[0]!.address, found[0]!.family);
  // Over HTTP/2, requests of several companies would share a connection, and fail together.
  const agent = agents.getOrInsertComputed(key, () => new Agent({ allowH2: false, connect: { lookup: pinned } }));
  if (agents.size > MAX_AGENTS) agents.delete(agents.keys().next().value!);
  return agent;
}

/** A DNS lookup cannot be aborted, so this only stops waiting for it. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

async function readBody(response: UndiciResponse, host: string, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): OutboundError => new OutboundError(messages.tooLarge({ host, bytes: maxBytes }));
  if (Number(response.headers.get('content-length')) > maxBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Node's own `Request` encodes the body, since the undici package does not recognise Node's `FormData`. */
async function encode({ method = 'GET', headers, body }: OutboundRequest) {
  const request = new Request('https://host.invalid', { method, headers, body: body as BodyInit });
  const bytes = body === undefined ? undefined : new Uint8Array(await request.arrayBuffer());
  return { method: request.method, headers: Object.fromEntries(request.headers), body: bytes };
}

/** Runs a request's checks without connecting. For a form that stores an address. */
export async function checkOutbound(settings: Allowed, address: string, hosts?: readonly string[]): Promise<void> {
  // A name that does not resolve yet may do so later, and is checked again on each request.
  const url = checkUrl(address, hosts);
  await checkedAddresses(url, settings.PLINTH_OUTBOUND_ALLOW, systemResolver).catch((error: unknown) => {
    if (error instanceof OutboundError && !error.transient) throw error;
  });
}

/**
 * `fetch` for an address that a user, or a user's store, gave. The response comes with its whole body, whatever its status.
 * Throws an `OutboundError`, or the reason of the caller's own signal.
 */
export async function guardedFetch(
  settings: Allowed,
  address: string | URL,
  request: OutboundRequest = {},
): Promise<Response> {
  const { hosts, resolve = systemResolver, maxBytes = DEFAULTS.maxBytes } = request;
  const { timeoutMs = DEFAULTS.timeoutMs, maxRedirects = DEFAULTS.maxRedirects } = request;
  let url = checkUrl(address, hosts);
  // undici is slow to load, and many servers never call out.
  const [{ fetch }, init] = await Promise.all([import('undici'), encode(request)]);
  const controller = new AbortController();
  const { signal } = controller;
  const forwardAbort = (): void => controller.abort(request.signal!.reason);
  request.signal?.throwIfAborted();
  request.signal?.addEventListener('abort', forwardAbort);
  const timer = setTimeout(
    () => controller.abort(new OutboundError(messages.timeout({ host: url.host, seconds: timeoutMs / 1000 }))),
    timeoutMs,
  );
  try {
    for (let redirects = 0; ; redirects++) {
      const addresses = await unlessAborted(checkedAddresses(url, settings.PLINTH_OUTBOUND_ALLOW, resolve), signal);
      const response = await fetch(url, { ...init, signal, redirect: 'manual', dispatcher: await pinnedTo(addresses) });
      const location = init.method === 'GET' && REDIRECTS.has(response.status) && response.headers.get('location');
      if (!location) {
        const body = await readBody(response, url.host, maxBytes);
        const { status, statusText } = response;
        return new Response(body.length ? (body as BodyInit) : null, {
          status,
          statusText,
          headers: [...response.headers],
        });
      }
      await response.body?.cancel();
      if (redirects >= maxRedirects) throw new OutboundError(messages.redirects({ host: url.host }));
      const next = checkUrl(new URL(location, url), hosts);
      if (next.origin !== url.origin) init.headers = {};
      url = next;
    }
  } catch (error) {
    if (signal.aborted) throw signal.reason;
    if (error instanceof OutboundError) throw error;
    const { cause, code } = error as NodeJS.ErrnoException & { cause?: NodeJS.ErrnoException };
    throw new OutboundError(
      messages.unreachable({ host: url.host, cause: cause?.code ?? code ?? String(cause ?? error) }),
    );
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener('abort', forwardAbort);
    // Drops the connection of a body that was not read to its end.
    controller.abort();
  }
}
