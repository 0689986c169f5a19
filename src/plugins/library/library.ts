import { computed, makeObservable, observableRef, runInAction } from 'mobx';
import type { EndpointResult } from '../../contracts/api/endpoint';
import {
  countModels,
  FILTERS,
  getModelJobs,
  searchModels,
  type Filter,
  type ModelFilter,
  type Search,
} from '../../contracts/api/library';
import type { Message } from '../../contracts/message';
import type { Model, ModelJob } from '../../contracts/model';
import { token } from '../../core';
import type { PagedQuery, Queries, Query, Session } from '../../services';
import { Selection } from './selection';

export type Criteria = Pick<Search, 'searchString' | 'sortBy' | 'deleted' | Filter>;

export interface Listing {
  models: Model[];
  hasMore: boolean;
}

export const FILTER_NAMES = Object.keys(FILTERS) as Filter[];
export const NO_FILTERS: Pick<Criteria, Filter> = {
  needsWork: [],
  status: [],
  categories: [],
  color: [],
  fileType: [],
};
export const ALL_MODELS: Criteria = { searchString: '', sortBy: 'newest', deleted: false, ...NO_FILTERS };
/** Counting every match of a broad search would cost more than the search. */
export const COUNT_LIMIT = 1000;
const POLL_MS = { busy: 1000, idle: 5000 };

export const isBusy = ({ job }: Model): boolean => job !== undefined && job.state !== 'failed';

/** The company's models, a page at a time. A long list is costly to poll, so only the jobs are: see `followLibrary`. */
export class Library {
  query = ALL_MODELS;
  /** On a narrow screen the filters are a dialog. */
  filtersOpen = false;
  readonly selection = new Selection(() => this.listing?.models ?? []);
  /** The company's queued and running jobs, by model. */
  readonly jobs: Query<Record<string, ModelJob>>;
  private readonly pages: PagedQuery<EndpointResult<typeof searchModels>>;
  private readonly total: Query<{ count: number }>;
  /** Commands' conditions read the listing on every page. That must fetch nothing until the library has been opened. */
  private opened = false;

  constructor(
    private readonly queries: Queries,
    session: Session,
  ) {
    makeObservable<Library, 'opened'>(this, {
      query: observableRef,
      filtersOpen: observableRef,
      opened: observableRef,
      listing: computed,
    });
    const input = (extra?: { upTo: number }) => {
      const params = this.opened ? session.company : undefined;
      const { sortBy, deleted } = this.query;
      return params && { params, query: { ...this.filter, sortBy, deleted: String(deleted), ...extra } };
    };
    this.jobs = queries.watch(getModelJobs, () => session.company && { params: session.company }, {
      poll: (jobs = {}) => (Object.keys(jobs).length ? POLL_MS.busy : POLL_MS.idle),
    });
    this.pages = queries.watchPages(
      searchModels,
      input,
      ({ lastIndexKey }, { params, query }) =>
        lastIndexKey ? { params, query: { ...query, lastIndexKey } } : undefined,
      // A job that the jobs' poll has not seen may end before it does, and nothing else would then update its card.
      { poll: (data) => (data?.pages.some(({ items }) => items.some(this.hasUnseenJob)) ? POLL_MS.busy : false) },
    );
    this.total = queries.watch(
      countModels,
      () => (this.listing?.hasMore ? input({ upTo: COUNT_LIMIT + 1 }) : undefined),
      { poll: () => false },
    );
  }

  /** Undefined until the first page of this search has loaded. */
  get listing(): Listing | undefined {
    const pages = this.pages.data?.pages;
    if (!pages) return undefined;
    // A model that changes between two requests can be on both pages.
    const byId = new Map(pages.flatMap(({ items }) => items).map((model) => [model.id, model]));
    return { models: [...byId.values()], hasMore: pages.at(-1)!.lastIndexKey !== undefined };
  }

  /** How many models match, loaded or not. */
  get count(): number | undefined {
    return this.listing?.hasMore ? this.total.data?.count : this.listing?.models.length;
  }

  get error(): Message | undefined {
    return this.pages.error ?? this.total.error;
  }

  get filtersUsed(): number {
    return FILTER_NAMES.reduce((sum, name) => sum + this.query[name].length, 0);
  }

  get narrowed(): boolean {
    return this.filtersUsed > 0 || this.query.searchString !== '';
  }

  /** The search and the filters, as the API takes them. */
  get filter(): ModelFilter {
    const lists = FILTER_NAMES.map((name) => [name, this.query[name].join() || undefined]);
    return { searchString: this.query.searchString, ...(Object.fromEntries(lists) as ModelFilter) };
  }

  /** A listed model's job, with its latest progress. */
  jobOf(model: Model): ModelJob | undefined {
    return (isBusy(model) && this.jobs.data?.[model.id]) || model.job;
  }

  /** Resolves once the listing has loaded, or `error` says why not. */
  async load(): Promise<void> {
    runInAction(() => (this.opened = true));
    await this.pages.ensure().catch(() => undefined);
  }

  search(change: Partial<Criteria>): Promise<void> {
    runInAction(() => (this.query = { ...this.query, ...change }));
    this.selection.replace([]);
    return this.load();
  }

  /** Fetches the loaded pages again, and leaves them on screen meanwhile. */
  async refresh(): Promise<void> {
    await Promise.all([this.queries.invalidate(searchModels, countModels, getModelJobs), this.load()]);
  }

  async more(): Promise<void> {
    const loaded = this.pages.data?.pages.length;
    await this.pages.more();
    // A refresh that starts meanwhile cancels the request for the next page.
    if (this.pages.data?.pages.length === loaded && !this.pages.error) await this.pages.more();
  }

  private readonly hasUnseenJob = (model: Model): boolean => isBusy(model) && !this.jobs.data?.[model.id];
}

export const LIBRARY = token<Library>('library');
