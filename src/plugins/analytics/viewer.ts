import { defineViewer, deviceOf, isOwnPage, type Host, type Use } from '../../viewer/kit';
import type { ViewerEvent } from './contract/events';

function origin(element: Element): Pick<ViewerEvent, 'source' | 'site'> {
  const named = (['qr', 'shopify'] as const).find((source) => source === element.getAttribute('source'));
  if (!isOwnPage(element)) return { source: named ?? 'sdk', site: location.hostname };
  if (parent === window) return { source: named ?? 'page', site: '' };
  // Firefox lists no ancestors, and a sandboxed one is "null".
  const address = [document.referrer, ...Array.from(location.ancestorOrigins ?? [])]
    .filter((each) => /^https?:/.test(each))
    .pop();
  return { source: named ?? 'iframe', site: address ? new URL(address).hostname : '' };
}

/** The model that each element last showed, and whether it still does. Starting again after a failure is no second view. */
const viewed = new WeakMap<Element, { model: string; current: boolean }>();

/** Themes write the chosen variant into the address. */
function withoutVariant(address: string): string {
  const url = new URL(address);
  url.searchParams.delete('variant');
  return url.href;
}

const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
let reloaded = navigation?.type === 'reload';

/** A single-page shop keeps its document, but what it shows after a change of address or of product was not reloaded. */
const isReloaded = (): boolean => (reloaded &&= withoutVariant(navigation!.name) === withoutVariant(location.href));

/** Records an analytics event. The browser sends it when idle, even after the page has closed. */
function record(host: Host, type: Use, variant: number): void {
  const { element, release, files, signal } = host;
  const { modelId: model } = release;
  if (release.review || element.hasAttribute('preview')) return;
  const reload = isReloaded();
  if (type === 'view') {
    const last = viewed.get(element);
    const view = { model, current: true };
    viewed.set(element, view);
    signal.addEventListener('abort', () => {
      view.current = element.getAttribute('model') === model;
      reloaded &&= view.current;
    });
    if (last?.model === model && last.current) return;
  }
  const event: ViewerEvent = {
    model,
    variant,
    type,
    device: deviceOf(navigator),
    ...origin(element),
    ...(reload && { reload }),
  };
  navigator.sendBeacon(files.url('/api/events'), JSON.stringify(event));
}

export default defineViewer({ onUse: record });
