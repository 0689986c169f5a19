import type { Endpoint, EndpointInput, EndpointResult } from '../api/endpoint';

/** How the workbench or the command line reaches the server. A failed request rejects with a `RequestFailure`. */
export interface Transport {
  call<E extends Endpoint>(
    endpoint: E,
    input: EndpointInput<E>,
    options?: { signal?: AbortSignal },
  ): Promise<EndpointResult<E>>;
  /** Posts a form with no token. `onSent` gets the share of it that has left. */
  post(url: string, form: FormData, options: { signal: AbortSignal; onSent(share: number): void }): Promise<void>;
}

export interface RequestFailure {
  /** Zero when there was no answer. */
  status?: number;
  code?: string;
}

/** Whether the server, or the way to it, is down or busy. Waiting may then be all it takes. */
export function isOutage(error: unknown): boolean {
  const { status = -1, code } = error as RequestFailure;
  return status === 0 || status === 408 || status > 501 || (status === 429 && code !== 'upload.tooManyUnfinished');
}
