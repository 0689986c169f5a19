import { useEffect, useRef, type FocusEvent } from 'react';

/** When the model that had the focus leaves the list, the one that takes its place gets it. Give the result to the list's `onFocus`. */
export function useKeptFocus(listing: unknown): (event: FocusEvent<HTMLElement>) => void {
  const last = useRef<{ list: HTMLElement; item: Element; at: number }>(undefined);
  useEffect(() => {
    if (!last.current || last.current.item.isConnected) return;
    const items = [...last.current.list.querySelectorAll<HTMLElement>('[data-model]')];
    const next = items[last.current.at] ?? items.at(-1);
    last.current = undefined;
    if (document.activeElement === document.body) next?.focus({ preventScroll: true });
  }, [listing]);
  return ({ target, currentTarget: list }) => {
    const item = target.closest('[data-model]');
    if (item) last.current = { list, item, at: [...list.querySelectorAll('[data-model]')].indexOf(item) };
  };
}
