import { observer } from 'mobx-react-lite';
import { createElement, useEffect, useState, type ReactNode } from 'react';
import type { Theme } from '../../contracts/theme';
import { I18N, MESSAGES } from '../../services';
import { useService } from './hooks';

const SDK = '/sdk/plinth.js';

interface Props {
  /** The element's own, such as `model`. */
  attributes: Record<string, string>;
  theme?: Theme;
  className?: string;
}

/** The viewer that shoppers get, in a panel. It records no events. */
export const LiveViewer = observer(function LiveViewer({ attributes, theme, className }: Props): ReactNode {
  const messages = useService(MESSAGES);
  const { language } = useService(I18N);
  const [defined, setDefined] = useState(false);
  useEffect(() => void import(/* @vite-ignore */ SDK).then(() => setDefined(true), messages.showError), [messages]);
  if (!defined) return <div className={className} />;
  // React would set the element's properties, whose types are not those of its attributes.
  const configure = (element: (HTMLElement & { theme?: Theme }) | null): void => {
    if (!element) return;
    for (const [name, value] of Object.entries({ lang: language, preview: '', ...attributes }))
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    if (theme) element.theme = theme;
  };
  return createElement('plinth-viewer', { key: JSON.stringify(attributes), ref: configure, className });
});
