import type { ArMode, PlinthViewerEvents } from '../api';
import { textsFor } from '../controls/texts';
import { deviceOf, thisBrowser } from '../device';
import { create } from '../dom';
import { HALVES, reportUse, valueOf } from '../halves';
import { languageOf } from '../language';
import type { Session } from '../session';
import { showCode, showNotice, showOpenInBrowser } from './dialogs';
import { immerse } from './immersion';
import { arModeOf, quickLookLink, sceneViewerLink, type ArOptions } from './links';

/** A fallback that changes only the fragment keeps the shopper on the page. */
const NO_AR = '#plinth-no-ar';
/** From a frame, the fallback replaces the shop's whole page. This one answers 204, so the browser stays where it is. */
const STAY = '/viewer/stay';
/** A page that is still in front this long after the tap did not get Scene Viewer. */
const LAUNCH_MS = 4000;

/** Opens the variant on screen in AR, by whichever way the device has. */
export class Ar {
  /** Safari opens Quick Look only from a link with an image in it. */
  private readonly anchor = create('a', { hidden: true }, create('img', { alt: '' }));
  private webxr = false;
  private immersed = false;
  private launched = false;

  constructor(private readonly session: Session) {
    const { frame, signal } = session.host;
    frame.element.append(this.anchor);
    // The page would take this synthetic click for a second one, and an earlier release's loader does not hide it.
    this.anchor.addEventListener('click', (event) => event.stopPropagation());
    signal.addEventListener('abort', () => this.anchor.remove());
    addEventListener('hashchange', () => this.onFallback(), { signal });
    void this.findWebXr();
  }

  get mode(): ArMode {
    const { variant, canDraw } = this.session;
    return arModeOf(thisBrowser(), { webxr: this.webxr && canDraw, usdz: variant.parts.ios !== undefined });
  }

  update(): void {
    const { anchor, mode, options } = this;
    const { host, variant } = this.session;
    const { android, ios } = variant.parts;
    const fallback = parent === window ? location.href.split('#')[0] + NO_AR : host.files.url(STAY);
    anchor.rel = mode === 'quick-look' ? 'ar' : '';
    if (mode === 'quick-look') anchor.href = quickLookLink(host.files.url(ios!.file), options);
    else if (mode === 'scene-viewer') anchor.href = sceneViewerLink(host.files.url(android.file), options, fallback);
    else anchor.removeAttribute('href');
  }

  async activate(): Promise<ArMode> {
    const { mode } = this;
    const { host } = this.session;
    if (mode === 'none') showNotice(host, 'noArTitle', 'noAr');
    else if (mode === 'qr') showCode(host, this.address('viewer/qr.svg'));
    else if (mode === 'in-app')
      showOpenInBrowser(host, this.address('viewer', { ar: '1', lang: languageOf(host.element) }));
    else if (mode === 'webxr') await this.enterWebXr();
    else {
      this.update();
      this.launched = true;
      this.emit(mode, 'launched');
      this.anchor.click();
      if (mode === 'scene-viewer' && parent !== window) this.expectToLeave();
    }
    return mode;
  }

  private get options(): ArOptions {
    const { release } = this.session.host;
    const options = { title: release.name, link: this.address('viewer').href, wall: false, scalable: false };
    for (const half of HALVES) {
      const value = valueOf(half, release, this.session.variant);
      if (value) Object.assign(options, half.ar?.(value));
    }
    return options;
  }

  private address(path: string, more: Record<string, string> = {}): URL {
    const { host, variant } = this.session;
    const query = new URLSearchParams({ uuid: host.release.modelId, variant: String(variant.index), ...more });
    return new URL(`${path}?${query}`, host.files.url('/'));
  }

  private async findWebXr(): Promise<void> {
    // Asking keeps the page out of the back/forward cache. A tablet may call itself a desktop.
    if (deviceOf(navigator) === 'desktop' && !matchMedia('(pointer: coarse)').matches) return;
    // Asking in a frame that was not allowed WebXR puts a violation in the shop's console.
    const { featurePolicy } = document as { featurePolicy?: { allowsFeature(name: string): boolean } };
    if (featurePolicy?.allowsFeature('xr-spatial-tracking') === false) return;
    this.webxr = (await navigator.xr?.isSessionSupported('immersive-ar').catch(() => false)) ?? false;
    if (this.webxr && !this.session.host.signal.aborted) this.session.update();
  }

  private emit(mode: ArMode, status: PlinthViewerEvents['ar']['status']): void {
    const { host, variant } = this.session;
    if (status === 'launched') reportUse(host, 'ar', variant.index);
    host.emit('ar', { mode, status });
  }

  private onFallback(): void {
    if (!this.launched || location.hash !== NO_AR) return;
    history.back();
    this.onNoSceneViewer();
  }

  /** A frame does not hear of the fallback. */
  private expectToLeave(): void {
    const { signal } = this.session.host;
    const timer = setTimeout(() => this.launched && !signal.aborted && this.onNoSceneViewer(), LAUNCH_MS);
    for (const type of ['blur', 'visibilitychange'])
      addEventListener(type, () => clearTimeout(timer), { once: true, signal });
  }

  private onNoSceneViewer(): void {
    this.launched = false;
    this.emit('scene-viewer', 'failed');
    showNotice(this.session.host, 'noArTitle', 'noAr');
  }

  private async enterWebXr(): Promise<void> {
    if (this.immersed) return;
    this.immersed = true;
    const { session } = this;
    const { host } = session;
    const overlay = create('div', { className: 'xr' });
    host.frame.element.append(overlay);
    const leave = (): void => {
      overlay.remove();
      this.immersed = false;
    };
    let xr: XRSession | undefined;
    try {
      // Request the session first, while the tap still counts as a user gesture.
      xr = await navigator.xr!.requestSession('immersive-ar', {
        requiredFeatures: ['hit-test'],
        optionalFeatures: ['dom-overlay'],
        domOverlay: { root: overlay },
      });
      xr.addEventListener('end', leave);
      const { stage } = await session.whenDrawn();
      await immerse({
        xr,
        stage,
        overlay,
        ...this.options,
        t: textsFor(host),
        signal: host.signal,
        emit: (status) => this.emit('webxr', status),
      });
      this.emit('webxr', 'launched');
    } catch (error) {
      void xr?.end().catch(() => undefined);
      leave();
      // The next tap tries the phone's own viewer.
      this.webxr = false;
      session.update();
      this.emit('webxr', 'failed');
      showNotice(host, 'xrFailedTitle', this.mode === 'scene-viewer' ? 'xrFailed' : 'noAr');
      throw error;
    }
  }
}
