import { action, makeObservable, observableRef } from 'mobx';
import { listApiKeys, type ApiKey } from './contract/api-keys';
import { listWebhooks, type Delivery, type Webhook } from './contract/webhooks';
import { token } from '../../core';
import type { Queries, Query, Session } from '../../services';

export const PATH = '/automation';
/** How often the webhooks are fetched while a delivery is about to be attempted. */
const DUE_POLL_MS = 1500;
const DUE_WITHIN_MS = 10_000;

const isDue = ({ state, nextTime = 0 }: Delivery): boolean =>
  state === 'pending' && nextTime < Date.now() + DUE_WITHIN_MS;

/** The company's API keys and webhooks. */
export class Automation {
  readonly keys: Query<{ items: ApiKey[] }>;
  readonly webhooks: Query<{ items: Webhook[] }>;
  /** The keys and signing secrets that were just made, by id. The server does not give them again. */
  secrets: Record<string, string> = {};

  constructor(
    private readonly queries: Queries,
    session: Session,
  ) {
    makeObservable(this, { secrets: observableRef, reveal: action, forget: action });
    const input = () => session.company && { params: session.company };
    this.keys = queries.watch(listApiKeys, input);
    this.webhooks = queries.watch(listWebhooks, input, {
      poll: (data) => (data?.items.some(({ deliveries }) => deliveries.some(isDue)) ? DUE_POLL_MS : undefined),
    });
  }

  refresh(): Promise<void> {
    return this.queries.invalidate(listApiKeys, listWebhooks);
  }

  async reveal(id: string, secret: string): Promise<void> {
    this.secrets = { ...this.secrets, [id]: secret };
    await this.refresh();
  }

  forget(): void {
    this.secrets = {};
  }
}

export const AUTOMATION = token<Automation>('automation');
