import { create } from '../dom';
import type { Host } from '../host';
import { adoptStyle } from '../style';
import { iconButton, ICONS, setButton } from './button';
import css from './dialog.css?inline';
import { textsFor } from './texts';

/** Over the whole page, since the element may be small. */
export function showDialog(host: Host, title: string, ...content: Node[]): void {
  const { frame, signal } = host;
  // Safari before 15.4 has no dialogs, and shows this one by its style alone.
  const dismiss = (): void => (dialog.close ? dialog.close() : dialog.remove());
  const close = iconButton('close', dismiss);
  setButton(close, { icon: ICONS.close, label: textsFor(host)('close') });
  const dialog = create(
    'dialog',
    { role: 'dialog', ariaLabel: title, part: 'dialog' },
    create('div', {}, create('header', {}, create('h2', {}, title), close), ...content),
  );
  dialog.addEventListener('click', ({ target }) => target === dialog && dismiss());
  dialog.addEventListener('close', () => dialog.remove());
  signal.addEventListener('abort', () => dialog.remove());
  adoptStyle(frame.root, css);
  frame.element.querySelector('dialog')?.remove();
  frame.element.append(dialog);
  dialog.showModal?.();
}
