import type {
  InfiniteData,
  InfiniteQueryObserver,
  InfiniteQueryObserverOptions,
  Query as CachedQuery,
  QueryClient,
  QueryObserver,
  QueryObserverOptions,
  QueryObserverResult,
} from '@tanstack/query-core';
import { autorun, createAtom, untracked } from 'mobx';
import { toMessage, type Message } from '../contracts/message';
import type { Progress } from './progress';

/** Drops a request that is under way, since it may have been answered before a change. Its callers get the new answer. */
export function refetch<T>(query: CachedQuery<T>): Promise<T> {
  void query.cancel({ silent: true });
  return query.fetch();
}

/** One endpoint's answer as MobX state. `Queries.watch` makes it. */
export class Query<T> {
  private readonly atom = createAtom(
    'query',
    () => this.follow(true),
    () => this.follow(false),
  );
  private observed = false;
  private stop?: () => void;

  constructor(
    private readonly client: QueryClient,
    protected readonly progress: Progress,
    private readonly observer: QueryObserver<T>,
    private readonly options: () => QueryObserverOptions<T>,
  ) {}

  /** Undefined until the first answer. It stays when a later fetch fails. */
  get data(): T | undefined {
    return this.result.data;
  }

  /** Why the last fetch failed. */
  get error(): Message | undefined {
    const { error } = this.result;
    return error ? toMessage(error) : undefined;
  }

  /** With `keepPrevious`: the data is still that of an earlier input. */
  get isPrevious(): boolean {
    return this.result.isPlaceholderData;
  }

  /** Asks the server now. Rejects when that fails. */
  fetch(): Promise<T> {
    return this.progress.track(refetch(this.cached()));
  }

  /** Asks the server now, and leaves a failure for whoever shows `error`. */
  async refresh(): Promise<void> {
    await this.fetch().catch(() => undefined);
  }

  /** The data, fetched first unless it is fresh. For a command, which may run while nothing shows this query. */
  ensure(): Promise<T> {
    return this.progress.track(this.client.fetchQuery(untracked(this.options)));
  }

  /** Stores what a change answered with, which saves a request. */
  set(data: T): void {
    const query = this.cached();
    // An answer that is on its way is older than this.
    void query.cancel({ revert: true });
    query.setData(data, { manual: true });
  }

  /** The cache's entry for the current input. */
  protected cached(): CachedQuery<T> {
    const options = untracked(this.options);
    this.observer.setOptions(options);
    const query = this.observer.getCurrentQuery();
    query.setOptions(this.observer.options);
    return query;
  }

  private get result(): QueryObserverResult<T> {
    this.atom.reportObserved();
    return this.observer.getOptimisticResult(this.client.defaultQueryOptions(this.options()));
  }

  private follow(observed: boolean): void {
    this.observed = observed;
    // MobX calls this in the middle of a render, where a fetch must not start. A reader that is back at once is no change.
    queueMicrotask(() => {
      if (this.observed) this.stop ??= this.subscribe();
      else {
        this.stop?.();
        this.stop = undefined;
      }
    });
  }

  private subscribe(): () => void {
    const stopInput = autorun(() => {
      const options = this.options();
      untracked(() => this.observer.setOptions(options));
    });
    const unsubscribe = this.observer.subscribe(() => this.atom.reportChanged());
    // The cache may have changed since the reader looked.
    this.atom.reportChanged();
    return () => {
      stopInput();
      unsubscribe();
    };
  }
}

/** A list that comes a page at a time. A refetch gets as many pages as were loaded. */
export class PagedQuery<Page> extends Query<InfiniteData<Page>> {
  constructor(
    client: QueryClient,
    progress: Progress,
    private readonly pages: InfiniteQueryObserver<Page>,
    options: () => InfiniteQueryObserverOptions<Page, Error, InfiniteData<Page>>,
  ) {
    type Whole = InfiniteData<Page>;
    super(client, progress, pages as unknown as QueryObserver<Whole>, options as () => never);
  }

  override ensure(): Promise<InfiniteData<Page>> {
    // Only the observer marks the cache's entry as paged.
    this.cached();
    return super.ensure();
  }

  /** Adds the next page, if there is one. A failure is left for whoever shows `error`. */
  async more(): Promise<void> {
    const query = this.cached();
    // It goes after a fetch that is under way, and in place of another call for the same page.
    const joining = query.state.fetchMeta?.fetchMore && query.state.fetchStatus === 'fetching';
    if (query.state.fetchStatus === 'fetching') await query.promise?.catch(() => undefined);
    if (!joining && this.pages.getCurrentResult().hasNextPage)
      await this.progress.track(this.pages.fetchNextPage({ cancelRefetch: false }));
  }
}
