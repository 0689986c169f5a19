import {
  InfiniteQueryObserver,
  QueryClient,
  QueryObserver,
  type InfiniteData,
  type InfiniteQueryObserverOptions,
  type QueryObserverOptions,
} from '@tanstack/query-core';
import type { Endpoint, EndpointInput, EndpointResult } from '../contracts/api/endpoint';
import { getJob } from '../contracts/api/models';
import type { Job } from '../contracts/job';
import { MessageError } from '../contracts/message';
import { isOutage } from '../contracts/parts/transport';
import { token } from '../core';
import type { Api } from './api';
import type { Progress } from './progress';
import { PagedQuery, Query, refetch } from './query';

/** How soon an open page learns of what a colleague, a job or a program changed. */
const POLL_MS = 10_000;
/** Within this time, a second reader gets the same answer. */
const FRESH_MS = 1000;
const JOB_POLL_MS = 300;
/** A job survives a restart of the server, so whoever waits for one gives the server this long to come back. */
const OUTAGE_MS = 60_000;

/** Observable. While it gives undefined, nothing is fetched. */
type Input<E extends Endpoint> = () => EndpointInput<E> | undefined;

export interface WatchOptions<T> {
  /** Milliseconds to the next poll, given the last answer. Undefined means the usual time, and `false` never. */
  poll?(data: T | undefined): number | false | undefined;
  /** Goes on showing the last input's answer until the next is here, as a search box should. */
  keepPrevious?: boolean;
}

interface UntilOptions<T> {
  done(data: T): boolean;
  everyMs: number;
  /** Called with each answer but the last. */
  onProgress?(data: T): void;
  signal?: AbortSignal;
  /** How long the server may be down or busy before the wait fails. */
  outageMs?: number;
}

/** Everything that the workbench reads from the server, cached by endpoint and input. */
export class Queries {
  private readonly client = new QueryClient({
    // A self-hosted server can be in reach while the browser calls itself offline.
    defaultOptions: { queries: { networkMode: 'always', retry: false, staleTime: FRESH_MS } },
  });

  constructor(
    private readonly api: Api,
    private readonly progress: Progress,
  ) {
    this.client.mount();
  }

  /** Fetches and polls for as long as a component or a reaction reads it. Making one costs nothing. */
  watch<E extends Endpoint>(
    endpoint: E,
    input: Input<E>,
    options: WatchOptions<EndpointResult<E>> = {},
  ): Query<EndpointResult<E>> {
    const observer = new QueryObserver<EndpointResult<E>>(this.client, { queryKey: [], enabled: false });
    return new Query(this.client, this.progress, observer, () => this.optionsFor(endpoint, input(), options));
  }

  /** For a list that comes a page at a time. `next` gives the input of the page after this one, if there is one. */
  watchPages<E extends Endpoint>(
    endpoint: E,
    input: Input<E>,
    next: (page: EndpointResult<E>, input: EndpointInput<E>) => EndpointInput<E> | undefined,
    options: WatchOptions<InfiniteData<EndpointResult<E>>> = {},
  ): PagedQuery<EndpointResult<E>> {
    type Page = EndpointResult<E>;
    const optionsFor = (
      first: EndpointInput<E> | undefined,
    ): InfiniteQueryObserverOptions<Page, Error, InfiniteData<Page>> => ({
      ...(this.optionsFor(endpoint, first, options as WatchOptions<unknown>) as object),
      queryKey: [endpoint.path, first, 'pages'],
      queryFn: ({ pageParam }) => this.api.call(endpoint, pageParam as EndpointInput<E>, { background: true }),
      initialPageParam: first,
      getNextPageParam: (page, _, pageParam) => next(page, pageParam as EndpointInput<E>),
    });
    const observer = new InfiniteQueryObserver<Page>(this.client, optionsFor(undefined));
    return new PagedQuery(this.client, this.progress, observer, () => optionsFor(input()));
  }

  /** Asks the server now, and gives the answer to whoever watches the same. */
  fetch<E extends Endpoint>(endpoint: E, input: EndpointInput<E>): Promise<EndpointResult<E>> {
    return this.watch(endpoint, () => input).fetch();
  }

  /** Call it after a change. It resolves once whatever is on screen of these endpoints is current, and never rejects. */
  async invalidate(...endpoints: Endpoint[]): Promise<void> {
    const queries = endpoints.flatMap(({ path }) => this.client.getQueryCache().findAll({ queryKey: [path] }));
    for (const query of queries) query.invalidate();
    const wanted = queries.filter((query) => query.isActive() || query.state.fetchStatus === 'fetching');
    await Promise.allSettled(wanted.map((query) => refetch(query)));
  }

  /** Polls, in a hidden tab too, and resolves with the first answer that is `done`. */
  until<E extends Endpoint>(
    endpoint: E,
    input: EndpointInput<E>,
    { done, everyMs, onProgress, signal, outageMs = OUTAGE_MS }: UntilOptions<EndpointResult<E>>,
  ): Promise<EndpointResult<E>> {
    const observer = new QueryObserver<EndpointResult<E>>(this.client, {
      ...this.optionsFor(endpoint, input, {}),
      refetchInterval: everyMs,
      refetchIntervalInBackground: true,
      notifyOnChangeProps: ['dataUpdatedAt', 'errorUpdateCount', 'isFetching'],
    });
    let answeredAt = Date.now();
    let stop: () => void;
    return new Promise<EndpointResult<E>>((resolve, reject) => {
      stop = () => reject(this.api.cancelled());
      if (signal?.aborted) return stop();
      signal?.addEventListener('abort', stop);
      // First, so that no answer from before this call can end the wait.
      refetch(observer.getCurrentQuery()).catch(() => undefined);
      observer.subscribe(({ data, error, isFetching }) => {
        if (isFetching) return;
        if (error) {
          if (!isOutage(error) || Date.now() - answeredAt > outageMs) reject(error);
        } else if (done(data!)) resolve(data!);
        else {
          answeredAt = Date.now();
          onProgress?.(data!);
        }
      });
    }).finally(() => {
      observer.destroy();
      signal?.removeEventListener('abort', stop);
    });
  }

  /** Follows a job to its end. Rejects with the cause when it fails. */
  async finishJob(
    jobId: string,
    onProgress?: (job: Job) => void,
    signal?: AbortSignal,
    outageMs?: number,
  ): Promise<Job> {
    const done = ({ state }: Job): boolean => state === 'done' || state === 'failed';
    const job = await this.until(
      getJob,
      { params: { uuid: jobId } },
      { done, everyMs: JOB_POLL_MS, onProgress, signal, outageMs },
    );
    if (job.errorDetail) throw new MessageError(job.errorDetail);
    return job;
  }

  private optionsFor<E extends Endpoint>(
    endpoint: E,
    input: EndpointInput<E> | undefined,
    { poll, keepPrevious }: WatchOptions<EndpointResult<E>>,
  ): QueryObserverOptions<EndpointResult<E>> {
    return {
      queryKey: [endpoint.path, input],
      queryFn: () => this.api.call(endpoint, input!, { background: true }),
      enabled: input !== undefined,
      refetchInterval({ state: { data, error } }) {
        // Data that a failure left stale is fetched again, whatever `poll` says.
        if (error && data !== undefined) return poll?.(data) || POLL_MS;
        // A first load that failed waits for "Try again", which a poll would take from under the pointer.
        return poll?.(data) ?? (data !== undefined && POLL_MS);
      },
      placeholderData: keepPrevious ? (previous: unknown) => previous as never : undefined,
      notifyOnChangeProps: ['data', 'error', 'isPlaceholderData'],
    };
  }
}

export const QUERIES = token<Queries>('queries');
