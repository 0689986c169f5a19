import { hashKey } from '@tanstack/query-core';
import { observable, runInAction } from 'mobx';
import { useLayoutEffect, useState } from 'react';
import type { Endpoint, EndpointInput, EndpointResult } from '../../contracts/api/endpoint';
import { QUERIES, type Query, type WatchOptions } from '../../services';
import { useService } from './hooks';

/** A query for one `observer` component, which follows `input`. While that is undefined, nothing is fetched. */
export function useQuery<E extends Endpoint>(
  endpoint: E,
  input: EndpointInput<E> | undefined,
  options?: WatchOptions<EndpointResult<E>>,
): Query<EndpointResult<E>> {
  const queries = useService(QUERIES);
  const [current] = useState(() =>
    observable.box(input, { deep: false, equals: (a, b) => hashKey([a]) === hashKey([b]) }),
  );
  const [query] = useState(() => queries.watch(endpoint, () => current.get(), options));
  useLayoutEffect(() => runInAction(() => current.set(input)));
  return query;
}
