import { setTimeout as sleep } from 'node:timers/promises';
import { createAdminApiClient } from '@shopify/admin-api-client';
import { z } from 'zod';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { OutboundError } from '../../../server/platform/outbound/failure';
import { retryAfterMs } from '../../../server/platform/outbound/retry-after';
import type { Settings } from '../../../server/platform/settings/settings';
import { fetchShopify, isBusy } from './hosts';
import { shopifyMessages } from './messages';
import { API_VERSION, type Operation } from './operations';
import type { StoreRow } from './stores';
import { accessToken } from './tokens';

const MAX_FAULTS = 4;
const FIRST_RETRY_MS = 250;
const MAX_THROTTLES = 20;
const MAX_WAIT_MS = 60_000;

const costSchema = z.object({
  requestedQueryCost: z.number(),
  throttleStatus: z.object({ currentlyAvailable: z.number(), restoreRate: z.number().positive() }),
});
const envelopeSchema = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(z.object({ message: z.string(), extensions: z.object({ code: z.string().optional() }).optional() }))
    .default([]),
  extensions: z.object({ cost: costSchema.optional() }).optional(),
});

/** Returns an access token. Pass one that Shopify refused to get a new one. */
type TokenSource = (refused?: string) => Promise<string>;

/** One store's Admin GraphQL API. It stays within the store's rate limit, and retries transient failures. */
export class Admin {
  private readonly costs = new Map<string, number>();
  private bucket = { points: Infinity, perMs: 1, at: 0 };

  constructor(
    private readonly settings: Settings,
    private readonly shop: string,
    private readonly token: TokenSource,
    private readonly signal?: AbortSignal,
  ) {}

  async call<T>({ document, answer, once }: Operation<T>, variables: Record<string, unknown> = {}): Promise<T> {
    let token = await this.token();
    let faults = 0;
    let throttles = 0;
    let renewed = false;
    const retry = async (fault: Error, delayMs = 0): Promise<void> => {
      if (once || ++faults > MAX_FAULTS) throw fault;
      await this.wait(Math.max(delayMs, FIRST_RETRY_MS * 2 ** (faults - 1)));
    };

    for (;;) {
      const { points, perMs, at } = this.bucket;
      await this.wait(at + ((this.costs.get(document) ?? 0) - points) / perMs - Date.now());
      const response = await this.send(document, variables, token);
      if (response instanceof Error) {
        await retry(response);
        continue;
      }
      const { status } = response;
      if (status === 401 && !renewed) {
        token = await this.token(token);
        renewed = true;
        continue;
      }
      if (isBusy(response)) {
        await retry(new HttpError(502, shopifyMessages.unavailable({ status })), retryAfterMs(response.headers));
        continue;
      }
      if (status === 404) throw new HttpError(400, shopifyMessages.storeNotFound({ shop: this.shop }));
      if (!response.ok) throw new HttpError(400, shopifyMessages.accessDenied({ status }));

      const envelope = envelopeSchema.safeParse(await response.json().catch(() => null)).data;
      const cost = envelope?.extensions?.cost;
      if (cost) {
        const { currentlyAvailable, restoreRate } = cost.throttleStatus;
        this.bucket = { points: currentlyAvailable, perMs: restoreRate / 1000, at: Date.now() };
        this.costs.set(document, cost.requestedQueryCost);
      }
      const [error] = envelope?.errors ?? [];
      const code = error?.extensions?.code;
      if (code === 'THROTTLED') {
        if (++throttles > MAX_THROTTLES) throw new HttpError(502, shopifyMessages.unavailable({ status: 429 }));
        if (!cost) await this.wait(1000);
      } else if (code === 'MAX_COST_EXCEEDED') {
        this.costs.delete(document);
        throw new HttpError(400, shopifyMessages.queryTooCostly());
      } else if (error && code !== 'INTERNAL_SERVER_ERROR') {
        throw new HttpError(400, shopifyMessages.refused({ cause: error.message }));
      } else {
        const result = answer.safeParse(envelope?.data);
        if (!error && result.success) return result.data;
        await retry(new HttpError(502, shopifyMessages.unreadableAnswer()));
      }
    }
  }

  private async wait(ms: number): Promise<void> {
    if (ms > 0) await sleep(Math.min(Math.ceil(ms), MAX_WAIT_MS), undefined, { signal: this.signal });
  }

  /** Returns a transient failure, and throws any other. Shopify's client keeps only an error's text, so we capture it first. */
  private async send(document: string, variables: Record<string, unknown>, token: string): Promise<Response | Error> {
    const { settings, shop, signal } = this;
    let cause: unknown;
    const client = createAdminApiClient({
      storeDomain: shop,
      apiVersion: API_VERSION,
      accessToken: token,
      userAgentPrefix: 'Plinth',
      // Without a logger, it warns on the console about any API version newer than itself.
      logger: () => {},
      customFetchApi: (url, { method, headers, body } = {}) =>
        fetchShopify(settings, url, {
          method,
          headers: headers as Record<string, string>,
          body,
          hosts: [shop],
          signal,
        }).catch((error: unknown) => Promise.reject((cause = error))),
    });
    try {
      return await client.fetch(document, { variables });
    } catch (error) {
      if (cause instanceof OutboundError && cause.transient) return cause;
      throw cause ?? error;
    }
  }
}

export function adminOf(backend: Backend & { signal?: AbortSignal }, { company_id, shop }: StoreRow): Admin {
  return new Admin(
    backend.settings,
    shop,
    (refused) => accessToken(backend, company_id, shop, refused),
    backend.signal,
  );
}

/** A mutation's result. Throws if it has user errors. */
export function accepted<T extends { userErrors: { message: string }[] }>({ result }: { result: T }): T {
  if (result.userErrors.length)
    throw new HttpError(
      400,
      shopifyMessages.refused({ cause: result.userErrors.map(({ message }) => message).join(' ') }),
    );
  return result;
}
