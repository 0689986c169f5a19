import type { ViewerEvent } from '../contracts/events';
import { deviceOf } from './device';
import { SERVER } from './files';
import type { Host } from './host';

/** The viewer page marks its element. */
const isOwnPage = (element: Element): boolean => element.hasAttribute('page');

/** Whether the viewer is all that the window shows, so that there is nothing to scroll. */
export const fillsWindow = (element: Element): boolean =>
  (isOwnPage(element) && parent === window) || element.matches(':fullscreen');

function origin(element: Element): Pick<ViewerEvent, 'source' | 'site'> {
  const named = (['qr', 'shopify'] as const).find((source) => source === element.getAttribute('source'));
  if (!isOwnPage(element)) return { source: named ?? 'sdk', site: location.hostname };
  if (parent === window) return { source: named ?? 'page', site: '' };
  // Firefox lists no ancestors, and a sandboxed one is "null".
  const address = [...Array.from(location.ancestorOrigins ?? []).toReversed(), document.referrer].find((each) =>
    /^https?:/.test(each),
  );
  return { source: named ?? 'iframe', site: address ? new URL(address).hostname : '' };
}

/** The model that each element's view was counted for, so that starting again after a failure is no second view. */
const viewed = new WeakMap<Element, string>();

/** Records an analytics event. The browser sends it when idle, even after the page has closed. */
export function record({ element, release }: Host, type: ViewerEvent['type'], variant: number): void {
  if (release.review || element.hasAttribute('preview')) return;
  if (type === 'view' && viewed.get(element) === release.modelId) return;
  if (type === 'view') viewed.set(element, release.modelId);
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const event: ViewerEvent = {
    model: release.modelId,
    variant,
    type,
    device: deviceOf(navigator),
    ...origin(element),
    ...(navigation?.type === 'reload' && { reload: true }),
  };
  navigator.sendBeacon(new URL('api/events', SERVER), JSON.stringify(event));
}
