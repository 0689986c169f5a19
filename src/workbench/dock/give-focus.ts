const TAKES_FOCUS = 'canvas[tabindex], [data-takes-focus]';

/** Focuses a panel's body, not its first control: a text field there would swallow the next shortcut. */
export function giveFocus(body: HTMLElement): void {
  const handOver = (): void => body.querySelector<HTMLElement>(TAKES_FOCUS)?.focus({ preventScroll: true });
  if (!body.contains(document.activeElement)) handOver();
  if (body.contains(document.activeElement)) return;
  // The panel's code may still be loading.
  const arrivals = new MutationObserver(handOver);
  arrivals.observe(body, { childList: true, subtree: true });
  // Focusable only for now, or a click on the panel's background would take the focus as well.
  body.tabIndex = -1;
  body.focus({ preventScroll: true });
  const leave = (): void => {
    arrivals.disconnect();
    body.removeAttribute('tabindex');
  };
  body.addEventListener('blur', leave, { once: true });
}
