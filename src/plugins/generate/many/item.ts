import { action, compareStructural, computed, makeObservable, observableRef } from 'mobx';
import type { Message } from '../../../contracts/message';
import type { ChosenFile } from '../../../services';
import type { Generation } from '../contract/generation';
import type { Conflict, LibraryProduct, ProductFacts, Review } from '../contract/review';
import type { TableProduct } from '../contract/table/photo-table';
import { appliesByDefault, differencesOf, withDifferences, type Difference } from './differences';
import { lookOf, planOf, withMends, type Mends, type Plan } from './plan';

/** What the spreadsheet and the library say of a product. */
export interface Reading {
  product: TableProduct;
  /** Absent when its rows have faults. Unless it is in the library, its photos are not read yet, and go by their paths. */
  sheet?: ProductFacts;
  /** The photos that `sheet` names. */
  files: ReadonlyMap<string, ChosenFile>;
  library?: LibraryProduct;
  conflict?: Conflict;
  /** Furniture without a provider. */
  skipped: boolean;
}

export interface Reviewed {
  /** The `look` that it shows. */
  look: string;
  review?: Review;
  error?: Message;
  /** The server cannot make it either. */
  refused?: boolean;
}

interface ItemState extends Reading {
  mends: Mends;
  /** The photos that `mends` names. */
  mendFiles: ReadonlyMap<string, ChosenFile>;
  /** Whether to apply each difference, by its id, where the user has said. */
  answers: Record<string, boolean>;
  included?: boolean;
  /** It is not the library's product of the same name. */
  separate?: boolean;
  reviewed?: Reviewed;
  /** The `look` of which the user said that it is right. */
  checked?: string;
  busy?: 'sending' | 'working' | 'publishing';
  /** An order was sent and not answered. Its upload must be kept, or sending it again could charge twice. */
  ordered?: boolean;
  generation?: Generation;
  /** It is made, and the user has changed nothing since. */
  finished?: boolean;
  /** The model's draft holds nothing but this list's changes. */
  ownDraft?: boolean;
  error?: Message;
}

export type Status = 'working' | 'faulty' | 'skipped' | 'failed' | 'new' | 'changed' | 'done' | 'unchanged';

/** In the order of the list. */
export const GROUPS = ['doubtful', 'failed', 'ready', 'working', 'done', 'unchanged', 'leftOut'] as const;
export type Group = (typeof GROUPS)[number];

/** One product of the list. */
export class Item {
  state: ItemState;

  constructor(reading: Reading) {
    this.state = { ...reading, mends: {}, mendFiles: new Map(), answers: {} };
    makeObservable(this, {
      state: observableRef,
      set: action,
      differences: computed,
      target: computed,
      plan: computed,
      look: computed,
      status: computed,
      group: computed,
      rank: computed,
      isWaiting: computed,
    });
  }

  get row(): number {
    return this.state.product.row;
  }

  get library(): LibraryProduct | undefined {
    return this.state.separate ? undefined : this.state.library;
  }

  get differences(): Difference[] {
    const { sheet } = this.state;
    return sheet && this.library ? differencesOf(sheet, this.library) : [];
  }

  /** The product as it will be. */
  get target(): ProductFacts | undefined {
    const { sheet, mends } = this.state;
    if (!sheet) return undefined;
    const accepted = new Set(this.differences.filter((each) => this.applies(each)).map(({ id }) => id));
    return withMends(this.library ? withDifferences(sheet, this.library.facts, accepted) : sheet, mends);
  }

  /** Absent while it has faults or no photo. */
  get plan(): Plan | undefined {
    const { files, mendFiles } = this.state;
    const { target, library } = this;
    return target?.photo ? planOf(target, new Map([...files, ...mendFiles]), library) : undefined;
  }

  get look(): string {
    return this.target ? lookOf(this.target) : '';
  }

  /** The review of the product as it is now. */
  get reviewed(): Reviewed | undefined {
    return this.state.reviewed?.look === this.look ? this.state.reviewed : undefined;
  }

  get isChecked(): boolean {
    return this.state.checked === this.look;
  }

  get hasChanges(): boolean {
    const { target, library } = this;
    return !target || !library || !compareStructural(essenceOf(target), essenceOf(library.facts));
  }

  get status(): Status {
    const { busy, finished, skipped, error, generation } = this.state;
    if (busy) return 'working';
    if (finished) return 'done';
    if (skipped) return 'skipped';
    if (!this.plan || this.reviewed?.refused) return 'faulty';
    if (!this.hasChanges) return generation?.state === 'done' ? 'done' : 'unchanged';
    return error ? 'failed' : this.library ? 'changed' : 'new';
  }

  /** Only its name is the same: it has another photo, and a size of it has another SKU. */
  get seemsAnother(): boolean {
    const isNew = (about: Difference['about']): boolean =>
      this.differences.some((each) => each.about === about && !each.edited && each.from !== '');
    return this.library?.matchedBy === 'name' && isNew('photo') && isNew('sku');
  }

  get isIncluded(): boolean {
    return this.state.included ?? (!this.state.conflict && !this.seemsAnother);
  }

  get canBeOrdered(): boolean {
    return this.status === 'new' || this.status === 'changed' || this.status === 'failed';
  }

  get isWaiting(): boolean {
    return this.canBeOrdered && this.isIncluded;
  }

  /** It goes by the last review while the next is drawn, so that the row stays in its place. */
  get hasDoubts(): boolean {
    const { reviewed, generation, finished } = this.state;
    if (reviewed?.review) return reviewed.review.sizes.some(({ doubts }) => doubts.length > 0);
    return finished === true && generation!.warningDetails.some(({ code }) => code === 'generation.inDoubt');
  }

  get needsLook(): boolean {
    const isLive = !this.canBeOrdered && this.library?.status === 'live';
    return this.hasDoubts && !this.isChecked && !isLive;
  }

  /** Whether publishing its draft would put live just what the row shows. */
  get canBePublished(): boolean {
    const { library, status } = this;
    if (status !== 'done' && status !== 'unchanged') return false;
    return library?.status === 'draft' || (library?.status === 'behind' && this.state.ownDraft === true);
  }

  get group(): Group {
    const { status } = this;
    if (status === 'faulty' || status === 'failed') return 'failed';
    if (status === 'working') return status;
    if (status === 'skipped' || (this.canBeOrdered && !this.isIncluded)) return 'leftOut';
    if (this.needsLook) return 'doubtful';
    return status === 'new' || status === 'changed' ? 'ready' : status;
  }

  /** Its place in the list. Checking it, leaving it out and making it do not move it. */
  get rank(): number {
    if (this.hasDoubts) return 0;
    if (this.group === 'failed' || this.state.conflict || this.seemsAnother) return 1;
    if (this.status !== 'unchanged') return 2;
    return this.differences.length ? 3 : 4;
  }

  applies(difference: Difference): boolean {
    return this.state.answers[difference.id] ?? appliesByDefault(difference);
  }

  set(change: Partial<ItemState>): void {
    this.state = { ...this.state, ...change };
  }

  /** One that is being made is read again when that ends. */
  reread(reading: Reading): void {
    const { busy, finished, generation } = this.state;
    if (busy || (finished && !reading.library)) return;
    this.set({ ...reading, finished: false, ...(generation && { conflict: undefined }) });
  }

  /** A change by the user, after which it can be ordered again. */
  change(change: Partial<ItemState>): void {
    this.set({ ...change, error: undefined, finished: this.state.finished && !this.library });
  }
}

const essenceOf = (facts: ProductFacts): unknown => [
  facts.name,
  facts.productUrl ?? '',
  lookOf(facts),
  facts.recipe.sizes.map(({ name = '', sku = '' }) => [name, sku]),
];
