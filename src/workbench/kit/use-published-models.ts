import { useEffect, useState } from 'react';
import { searchModels } from '../../contracts/api/library';
import type { Model } from '../../contracts/model';
import type { Resolve } from '../../core';
import { MESSAGES, QUERIES, SESSION } from '../../services';
import { useService } from './hooks';
import { useQuery } from './use-query';

const DEBOUNCE_MS = 250;
const LIMIT = 30;

const inputFor = (companyId: string, searchString = '', drafts = false) => ({
  params: { companyId },
  query: { searchString, status: drafts ? '' : 'PUBLISHED', limit: LIMIT },
});

/** The company's newest published models. */
export async function publishedModels(get: Resolve): Promise<Model[]> {
  return (await get(QUERIES).fetch(searchModels, inputFor(get(SESSION).companyId))).items;
}

/** The newest published models that match a search, or with `drafts` any that do. Undefined until the first answer. */
export function usePublishedModels(typed = '', { drafts = false } = {}): Model[] | undefined {
  const messages = useService(MESSAGES);
  const { company } = useService(SESSION);
  const [searchString, setSearchString] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSearchString(typed), typed ? DEBOUNCE_MS : 0);
    return () => clearTimeout(timer);
  }, [typed]);
  const input = company && inputFor(company.companyId, searchString, drafts);
  // Not polled, so that the choices do not move under the pointer.
  const { data, error } = useQuery(searchModels, input, { keepPrevious: true, poll: () => false });
  useEffect(() => error && messages.show('error', error), [messages, error]);
  return data?.items;
}
