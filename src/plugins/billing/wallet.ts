import { makeObservable, observableRef, runInAction } from 'mobx';
import { getBilling, getCredits, refreshBilling } from './contract/endpoints';
import type { EndpointResult } from '../../contracts/api/endpoint';
import type { Billing } from './contract/billing';
import { toMessage, type Message } from '../../contracts/message';
import { token } from '../../core';
import type { Api, PagedQuery, Queries, Query, Session } from '../../services';

export const BILLING_PATH = '/billing';
export const CREDITS_PATH = '/creditBalance';

/** The company's plan and credits. The queries read only Plinth's database, so polling them never calls Stripe. */
export class Wallet {
  readonly billing: Query<Billing>;
  readonly history: PagedQuery<EndpointResult<typeof getCredits>>;
  /** Why the last `reload` could not get the subscription from Stripe. */
  stripeError: Message | undefined = undefined;
  private syncing?: Promise<void>;

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    queries: Queries,
  ) {
    this.billing = queries.watch(getBilling, () => session.company && { params: session.company });
    this.history = queries.watchPages(
      getCredits,
      () => session.company && { params: session.company, query: {} },
      ({ next }, { params }) => (next ? { params, query: { before: next } } : undefined),
    );
    makeObservable(this, { stripeError: observableRef });
  }

  /** Also asks Stripe, because an admin may come back from its pages before its webhook arrives. Never rejects. */
  async reload(): Promise<void> {
    const [billing] = await Promise.all([this.billing.ensure().catch(() => undefined), this.history.refresh()]);
    if (billing?.payments && billing.subscription && this.session.has('companyW'))
      await (this.syncing ??= this.syncWithStripe().finally(() => (this.syncing = undefined)));
    else runInAction(() => (this.stripeError = undefined));
  }

  private async syncWithStripe(): Promise<void> {
    const error = await this.api
      .call(refreshBilling, { body: { companyId: this.session.companyId } })
      .then((billing) => void this.billing.set(billing), toMessage);
    runInAction(() => (this.stripeError = error));
  }
}

export const WALLET = token<Wallet>('billing.wallet');
