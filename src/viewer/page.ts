// /sdk/page.js: lets a page that frames the viewer hear its events and call its methods, by `postMessage`.
import type { PlinthViewerEvents, PlinthViewerMethods } from './api';

const EVENTS = [
  'load',
  'complete',
  'error',
  'variantchange',
  'datachange',
  'camerachange',
  'annotation',
  'animation',
  'ar',
  'collection',
] satisfies (keyof PlinthViewerEvents)[];
/** Omits the methods that analytics count as a shopper's own actions, and those that need a tap. */
const METHODS = [
  'selectVariant',
  'setCamera',
  'resetCamera',
  'showAnnotation',
  'play',
  'pause',
] satisfies (keyof PlinthViewerMethods)[];

const viewer = document.querySelector('plinth-viewer');

if (viewer && parent !== window) {
  // Any site may frame the viewer, and everything posted here is public.
  const post = (plinth: string, detail: unknown): void => parent.postMessage({ plinth, detail }, '*');
  for (const type of EVENTS) viewer.addEventListener(type, ({ detail }) => post(type, detail));
  addEventListener('message', ({ source, data }: MessageEvent<{ plinth?: unknown; args?: unknown } | null>) => {
    const method = METHODS.find((name) => name === data?.plinth);
    if (source !== parent || !method) return;
    (Reflect.apply(viewer[method], viewer, Array.isArray(data?.args) ? data.args : []) as Promise<void>).catch(
      (error: Error) => post('refused', { method, message: error.message }),
    );
  });
}
