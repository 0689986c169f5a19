import { useEffect, useState } from 'react';
import { toMessage } from '../../contracts/message';
import { I18N } from '../../services';
import { go } from '../kit';
import { foundEntry, type Catalogue, type Group } from './entries';

const PAUSE_MS = 120;
const NONE: Group[] = [];

/** The results of the finders that search on the server. Results of an older query are ignored. */
export function useAnswers(catalogue: Catalogue, query: string): { answers: Group[]; waiting: boolean } {
  const [answered, setAnswered] = useState({ query: '', groups: NONE });
  const wanted = catalogue.finders.some(({ search }) => search) ? query.trim() : '';
  useEffect(() => {
    if (!wanted) return undefined;
    const { get } = catalogue;
    const asking = new AbortController();
    const ask = async (): Promise<void> => {
      const groups = catalogue.finders.map(async (finder): Promise<Group> => {
        try {
          const found = (await finder.search?.(wanted, get, asking.signal)) ?? [];
          return { title: finder.title, entries: found.map((each) => foundEntry(get, finder, each)) };
        } catch (error) {
          return {
            title: finder.title,
            entries: [{ title: get(I18N).t(toMessage(error)), words: '', command: go, disabled: true }],
          };
        }
      });
      const all = await Promise.all(groups);
      if (!asking.signal.aborted) setAnswered({ query: wanted, groups: all });
    };
    const timer = setTimeout(() => void ask(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [catalogue, wanted]);
  const current = answered.query === wanted;
  return { answers: current ? answered.groups : NONE, waiting: wanted !== '' && !current };
}
