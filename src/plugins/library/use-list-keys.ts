import { useContext, type KeyboardEvent } from 'react';
import { I18N, SESSION } from '../../services';
import { go, ServicesContext, useRun } from '../../workbench/kit';
import { select } from './actions';
import { LIBRARY } from './library';
import { pathOf } from './paths';

/** Arrow keys move through cards or rows, and select with Shift. Space selects a model and Enter opens it. */
export function useListKeys(): (event: KeyboardEvent<HTMLElement>) => void {
  const get = useContext(ServicesContext);
  const run = useRun();
  return (event) => {
    const item = (event.target as HTMLElement).closest<HTMLElement>('[data-model]');
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-model]')];
    const at = items.indexOf(item);
    const id = item.dataset.model!;
    const selects = get(SESSION).has('modelW');
    const columns = items.filter(({ offsetTop }) => offsetTop === items[0]!.offsetTop).length;
    const forwards = get(I18N).direction === 'rtl' ? -1 : 1;
    const step = {
      ArrowRight: forwards,
      ArrowLeft: -forwards,
      ArrowDown: columns,
      ArrowUp: -columns,
      Home: -at,
      End: items.length,
    }[event.key];

    if (step !== undefined) {
      const next = items[Math.min(at + step, items.length - 1)] ?? item;
      next.focus();
      if (event.shiftKey && selects) run(select, { model: next.dataset.model!, from: id });
    } else if (event.target !== item) return;
    else if (event.key === ' ' && selects) run(select, { model: id });
    else if (event.key === 'Enter') {
      const target = pathOf(get, get(LIBRARY).listing!.models[at]!);
      if (target) run(go, { path: target.path });
    } else return;
    event.preventDefault();
  };
}
