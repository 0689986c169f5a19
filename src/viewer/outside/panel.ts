import type { PanelContent, ViewerContext } from '../../plugin-api/viewer';
import { iconButton, setButton } from '../controls/button';
import { showDialog } from '../controls/dialog';
import { create } from '../dom';
import type { Control } from '../kit';
import { languageOf } from '../language';
import type { Session } from '../session';
import { guard } from './guard';
import type { OutsideHalf } from './outside';

function nodeOf(item: PanelContent[number]): Node | [] {
  if (!item) return [];
  if (item instanceof Node) return item;
  if (typeof item !== 'object') return create('p', { dir: 'auto' }, item);
  return create('dl', {}, create('dt', {}, item[0]), create('dd', {}, create('bdi', {}, item[1])));
}

/** An outside plugin's button. Its open panel follows the variant and the language. After a failure, it is gone. */
export function panelButton(session: Session, { slice, strings, button }: OutsideHalf): Control {
  const { host } = session;
  const body = create('div', { className: 'panel' });
  const t: ViewerContext['t'] = (key, values) =>
    (strings?.[languageOf(host.element)]?.[key] ?? strings?.en?.[key] ?? key).replace(/{{\s*(\w+)[^}]*}}/g, (_, name) =>
      String(values?.[name] ?? ''),
    );
  let broken = false;
  /** The variant and the language that the panel shows. */
  let filledFor = '';

  const close = (): void => body.closest('dialog')?.remove();
  const attempt = (run: () => void): void =>
    void guard(slice, run, () => {
      broken = element.hidden = true;
      close();
    });

  function fill(opening = false): void {
    const { variant, currentVariant } = session;
    const language = languageOf(host.element);
    const value = variant.data?.[slice];
    if (!value) return close();
    if (!opening && filledFor === language + variant.index) return;
    filledFor = language + variant.index;
    body.replaceChildren(...button!.panel(value, { t, language, variant: currentVariant }).flatMap(nodeOf));
    showDialog(host, t(button!.title), body);
  }

  const element = iconButton(slice, () => attempt(() => fill(true)));
  return {
    element,
    place: 'tools',
    update: (wants) =>
      attempt(() => {
        if (broken) return;
        const shown = wants(slice) && Boolean(session.variant.data?.[slice]);
        setButton(element, { icon: button!.icon, label: t(button!.title), shown });
        if (body.isConnected) fill();
      }),
  };
}
