import { action, makeObservable, observableRef } from 'mobx';
import type { EndpointResult } from '../../contracts/api/endpoint';
import { getStore, listStoreProducts, type ProductFilter } from './contract/endpoints';
import { messageSchema, type Message } from '../../contracts/message';
import {
  DEFAULT_STORE_SETTINGS,
  STORE_CATEGORIES,
  type Store,
  type StoreProduct,
  type StoreSettings,
  type Sync,
} from './contract/shopify';
import { token } from '../../core';
import type { Queries, Query, Session } from '../../services';

export const STEPS = [1, 2, 3] as const;
export type Step = (typeof STEPS)[number];
export const PAGE_SIZE = 20;
const BUSY_POLL_MS = 1000;

export type Form = StoreSettings & { shopifyUrl: string };

interface State {
  step?: Step;
  /** What was typed and is not saved yet. */
  edits: Partial<Form>;
  /** Whether a save was tried. From then on, invalid fields show their errors. */
  checked: boolean;
  query: { filter: ProductFilter; search: string; offset: number };
  /** The product that the dialog links. */
  linking?: Pick<StoreProduct, 'id' | 'title'>;
}

export const isRunning = (sync?: Sync): boolean => sync?.state === 'reading' || sync?.state === 'making';

const isBusy = ({ state, media }: StoreProduct): boolean => state === 'making' || media?.state === 'pending';

/** Why a sync or an attachment failed, if it did. */
export const causeOf = (outcome: Partial<Message>): Message | undefined => messageSchema.safeParse(outcome).data;

/** Counts the products that match, and adds up their cost. */
export function tally(
  { groups }: Sync,
  matches: (group: Sync['groups'][number]) => boolean,
): { count: number; credits: number } {
  const sum = (field: 'count' | 'credits'): number =>
    groups.filter(matches).reduce((all, group) => all + group[field], 0);
  return { count: sum('count'), credits: sum('credits') };
}

/** The company's store, and where the user is in setting it up. */
export class Wizard {
  state: State = { edits: {}, checked: false, query: { filter: 'all', search: '', offset: 0 } };
  /** The sync as the user last saw it. `store` may be newer, since the palette's conditions fetch it too. */
  shownSync?: Sync;
  readonly store: Query<Store>;
  readonly products: Query<EndpointResult<typeof listStoreProducts>>;

  constructor(
    queries: Queries,
    private readonly session: Session,
  ) {
    makeObservable(this, { state: observableRef, change: action });
    this.store = queries.watch(getStore, () => session.company && { params: session.company }, {
      poll: (store) => (isRunning(store?.sync) ? BUSY_POLL_MS : undefined),
    });
    this.products = queries.watch(
      listStoreProducts,
      () => session.company && { params: session.company, query: { ...this.state.query, limit: PAGE_SIZE } },
      { keepPrevious: true, poll: (page) => (page?.items.some(isBusy) ? BUSY_POLL_MS : undefined) },
    );
  }

  get params(): { companyId: string } {
    return { companyId: this.session.companyId };
  }

  /** A shop that has synced before starts at the last step. */
  get step(): Step {
    return this.state.step ?? ((this.store.data?.sync.state ?? 'idle') === 'idle' ? 1 : 3);
  }

  get form(): Form {
    return { ...DEFAULT_STORE_SETTINGS, shopifyUrl: '', ...this.store.data, ...this.state.edits };
  }

  get complete(): boolean {
    const { form } = this;
    return Boolean(
      form.shopifyUrl.trim() && form.productUrlPrefix.trim() && STORE_CATEGORIES.some((name) => form[name]),
    );
  }

  markShown(sync: Sync): void {
    this.shownSync = sync;
  }

  change(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
  }
}

export const WIZARD = token<Wizard>('shopify.wizard');
