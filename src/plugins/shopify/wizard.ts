import { action, makeObservable, observableRef } from 'mobx';
import { getStore, listStoreProducts, type ProductFilter } from '../../contracts/api/shopify';
import {
  DEFAULT_STORE_SETTINGS,
  STORE_CATEGORIES,
  type Store,
  type StoreProduct,
  type StoreSettings,
  type Sync,
} from '../../contracts/shopify';
import { messageOf, token } from '../../core';
import type { Api, Session } from '../../services';

export const STEPS = [1, 2, 3] as const;
export type Step = (typeof STEPS)[number];
export const PAGE_SIZE = 20;

export type Form = StoreSettings & { shopifyUrl: string };

interface State {
  step?: Step;
  store?: Store;
  /** Why the store could not be loaded. */
  failure?: string;
  /** What was typed and is not saved yet. */
  edits: Partial<Form>;
  /** Whether a save was tried, after which wrong fields say so. */
  checked: boolean;
  query: { filter: ProductFilter; search: string; offset: number };
  products?: { items: StoreProduct[]; total: number };
  /** The product that the dialog links. */
  linking?: Pick<StoreProduct, 'id' | 'title'>;
}

export const isRunning = (sync?: Sync): boolean => sync?.state === 'reading' || sync?.state === 'making';

/** How many products fit, and what they cost. */
export function tally(
  { groups }: Sync,
  fits: (group: Sync['groups'][number]) => boolean,
): { count: number; credits: number } {
  const sum = (field: 'count' | 'credits'): number => groups.filter(fits).reduce((all, group) => all + group[field], 0);
  return { count: sum('count'), credits: sum('credits') };
}

/** The company's store, and where the user is in setting it up. */
export class Wizard {
  state: State = { edits: {}, checked: false, query: { filter: 'all', search: '', offset: 0 } };
  /** Of answers that cross, the one that was asked for last counts. */
  private readonly turns = { store: 0, products: 0 };

  constructor(
    private readonly api: Api,
    private readonly session: Session,
  ) {
    makeObservable(this, { state: observableRef, change: action });
  }

  get params(): { companyId: string } {
    return { companyId: this.session.companyId };
  }

  get step(): Step {
    return this.state.step ?? 1;
  }

  get form(): Form {
    return { ...DEFAULT_STORE_SETTINGS, shopifyUrl: '', ...this.state.store, ...this.state.edits };
  }

  get complete(): boolean {
    const { form } = this;
    return Boolean(
      form.shopifyUrl.trim() && form.productUrlPrefix.trim() && STORE_CATEGORIES.some((name) => form[name]),
    );
  }

  change(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
  }

  /** Takes the store as a call has just left it. A shop that has synced before starts at the last step. */
  receive(store: Store): Store {
    this.turns.store++;
    this.change({ store, failure: undefined, step: this.state.step ?? (store.sync.state === 'idle' ? 1 : 3) });
    return store;
  }

  async load(): Promise<Store> {
    const turn = ++this.turns.store;
    try {
      const store = await this.api.call(getStore, { params: this.params }, { background: true });
      return turn === this.turns.store ? this.receive(store) : store;
    } catch (error) {
      this.change({ failure: messageOf(error) });
      throw error;
    }
  }

  async loaded(): Promise<Store> {
    return this.state.store ?? this.load();
  }

  async list(): Promise<void> {
    const turn = ++this.turns.products;
    const { query } = this.state;
    const input = { params: this.params, query: { ...query, limit: PAGE_SIZE } };
    const products = await this.api.call(listStoreProducts, input, { background: true });
    if (turn !== this.turns.products) return;
    if (products.items.length || !query.offset) return this.change({ products });
    // The page has emptied meanwhile.
    this.change({ query: { ...query, offset: 0 } });
    await this.list();
  }

  async refresh(): Promise<void> {
    await this.load();
    if (this.step === 3) await this.list();
  }
}

export const WIZARD = token<Wizard>('shopify.wizard');
