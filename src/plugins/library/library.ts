import { makeObservable, observableRef, runInAction } from 'mobx';
import type { ModelFilter } from '../../contracts/api/batches';
import {
  countModels,
  FILTERS,
  getModelJobs,
  searchModels,
  type Filter,
  type Search,
} from '../../contracts/api/library';
import { getJob } from '../../contracts/api/models';
import type { Model } from '../../contracts/model';
import { messageOf, token } from '../../core';
import type { Api, Session } from '../../services';
import { Selection } from './selection';

export type Query = Pick<Search, 'searchString' | 'sortBy' | 'deleted' | Filter>;

export interface Listing {
  models: Model[];
  count: number;
  lastIndexKey?: string;
}

export const FILTER_NAMES = Object.keys(FILTERS) as Filter[];
export const NO_FILTERS: Pick<Query, Filter> = { needsWork: [], status: [], categories: [], color: [], fileType: [] };
/** Counting every match of a broad search would cost more than the search. */
export const COUNT_LIMIT = 1000;

export const isBusy = ({ job }: Model): boolean => job !== undefined && job.state !== 'failed';

/** The company's models, a page at a time. */
export class Library {
  query: Query = { searchString: '', sortBy: 'newest', deleted: false, ...NO_FILTERS };
  /** Undefined until the first page of this query is here. */
  listing: Listing | undefined = undefined;
  failure: string | undefined = undefined;
  /** On a narrow screen the filters are a dialog. */
  filtersOpen = false;
  readonly selection = new Selection(() => this.listing?.models ?? []);
  private latest?: object;
  /** The jobs that were in hand at the last look. */
  private watched = '';

  constructor(
    private readonly api: Api,
    private readonly session: Session,
  ) {
    makeObservable(this, {
      query: observableRef,
      listing: observableRef,
      failure: observableRef,
      filtersOpen: observableRef,
    });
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

  search(change: Partial<Query>): Promise<void> {
    runInAction(() => Object.assign(this, { query: { ...this.query, ...change }, listing: undefined }));
    this.selection.replace([]);
    return this.load([]);
  }

  /** Fetches again as many as are shown, and leaves them on screen meanwhile. */
  refresh(): Promise<void> {
    return this.load([], undefined, this.listing?.models.length);
  }

  async more(): Promise<void> {
    if (this.listing?.lastIndexKey && !this.latest) await this.load(this.listing.models, this.listing.lastIndexKey);
  }

  /** Follows the company's jobs. Returns the uploads that were refused meanwhile, whose cards have gone. */
  async watchJobs(): Promise<{ name: string; cause: string }[]> {
    const before = this.listing;
    if (!before || this.latest) return [];
    const jobs = await this.api.call(
      getModelJobs,
      { params: { companyId: this.session.companyId } },
      { background: true },
    );
    if (this.listing !== before || this.latest) return [];
    const ended = before.models.filter((model) => isBusy(model) && !jobs[model.id]);
    const last = this.watched;
    const now = Object.values(jobs)
      .map(({ id }) => id)
      .toSorted()
      .join();
    this.watched = now;
    if (ended.length || now !== last) await this.refresh();
    else if (now) {
      const models = before.models.map((model) => (jobs[model.id] ? { ...model, job: jobs[model.id] } : model));
      runInAction(() => (this.listing = { ...before, models }));
    }
    const refused = [];
    for (const { id, name, job } of ended.filter((model) => model.job?.kind === 'import')) {
      const { error } = await this.api.call(getJob, { params: { uuid: job!.id } });
      // After a fault of the server the model stays, and its card has the cause.
      if (error && !this.listing?.models.some((model) => model.id === id)) refused.push({ name, cause: error });
    }
    return refused;
  }

  private async load(before: Model[], from?: string, atLeast = 0): Promise<void> {
    const request = (this.latest = {});
    const params = { companyId: this.session.companyId };
    const query = { ...this.filter, sortBy: this.query.sortBy, deleted: String(this.query.deleted) };
    const settle = (change: Partial<Library>): void => {
      if (this.latest === request) runInAction(() => Object.assign(this, change, { latest: undefined }));
    };
    runInAction(() => (this.failure = undefined));
    try {
      const models = new Map(before.map((model) => [model.id, model]));
      let lastIndexKey = from;
      do {
        const page = await this.api.call(searchModels, { params, query: { ...query, lastIndexKey } });
        for (const model of page.items) models.set(model.id, model);
        ({ lastIndexKey } = page);
      } while (lastIndexKey && models.size < atLeast && this.latest === request);
      const { count } = lastIndexKey
        ? await this.api.call(countModels, { params, query: { ...query, upTo: COUNT_LIMIT + 1 } })
        : { count: models.size };
      settle({ listing: { models: [...models.values()], count, lastIndexKey } });
    } catch (error) {
      settle({ failure: messageOf(error) });
    }
  }
}

export const LIBRARY = token<Library>('library');
