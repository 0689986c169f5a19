// What a shopper is told when AR cannot open on the spot.
import { showDialog } from '../controls/dialog';
import { textsFor, type TextKey } from '../controls/texts';
import { deviceOf } from '../device';
import { create } from '../dom';
import type { Host } from '../host';
import { chromeLink } from './links';

export function showNotice(host: Host, title: TextKey, text: TextKey): void {
  const t = textsFor(host);
  showDialog(host, t(title), create('p', {}, t(text)));
}

export function showCode(host: Host, picture: URL): void {
  const t = textsFor(host);
  showDialog(
    host,
    t('ar'),
    create('img', { src: picture.href, alt: t('code'), className: 'code' }),
    create('p', {}, t('scan')),
  );
}

/** How to get from an app's own browser to the one-tap page in a real one. */
export function showOpenInBrowser(host: Host, page: URL): void {
  const t = textsFor(host);
  const android = deviceOf(navigator) === 'android';
  const address = create('input', { value: page.href, readOnly: true, ariaLabel: t('link'), dir: 'ltr' });
  const copy = create('button', { type: 'button', className: 'action', ariaLive: 'polite' }, t('copy'));
  copy.addEventListener('click', async () => {
    address.select();
    try {
      await navigator.clipboard.writeText(page.href);
      copy.textContent = t('copied');
    } catch {
      copy.textContent = t('copyByHand');
    }
  });
  const open = android ? [create('a', { href: chromeLink(page), className: 'action' }, t('openChrome'))] : [];
  showDialog(host, t('inAppTitle'), create('p', {}, t(android ? 'inAppAndroid' : 'inAppIos')), ...open, address, copy);
}
