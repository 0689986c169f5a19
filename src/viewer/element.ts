import { firstFiles, type Release, type ReleaseVariant } from '../contracts/release';
import type {
  Annotation,
  ArMode,
  Camera,
  Failure,
  PlinthViewerElement,
  PlinthViewerEvents,
  PublishedData,
  Variant,
  ViewerTheme,
} from './api';
import { fetchRelease, Files, inlineRelease, NotPublished } from './files';
import { Frame } from './frame';
import { languageOf } from './language';
import { loadEngine } from './load-engine';
import { goesByAddress, lookUp, lookupUrls, type Match } from './lookup';
import type { Session } from './session';
import { variantAskedBy } from './variant';

/** How far from the screen an element starts to load. */
const NEAR = '50%';
/** How often the page's address is read. No event tells of a router's change to it in every browser. */
const ADDRESS_MS = 250;
const PROPERTIES = ['model', 'variant', 'theme'];
const LOOKED_UP_BY = ['company', 'product', 'sku', 'product-url'];

/** The public element, whose members `api.ts` describes. It shows the poster, and hands all else to a `Session`. */
export class PlinthViewer extends HTMLElement implements PlinthViewerElement {
  static readonly observedAttributes = [
    'model',
    'variant',
    'loading',
    'lang',
    'alt',
    'background',
    'hide',
    'auto-rotate',
    'dimensions',
    'units',
    ...LOOKED_UP_BY,
  ];

  declare addEventListener: PlinthViewerElement['addEventListener'];

  readonly #frame = new Frame(
    this.attachShadow({ mode: 'open' }),
    () => ({
      language: languageOf(this),
      theme: this.#theme,
      background: this.getAttribute('background'),
      alt: this.getAttribute('alt'),
    }),
    () => this.#restart(),
  );
  readonly #nearness = new IntersectionObserver((entries) => entries.pop()!.isIntersecting && this.#startQuietly(), {
    rootMargin: NEAR,
  });
  #theme: Partial<ViewerTheme> | undefined;
  #attempt?: { model: string; abort: AbortController; opening: Promise<Session> };
  #session?: Session;
  #lookup?: { key: string; pending?: Promise<void> };
  #addressTimer = 0;
  /** Whether `variant` came from a lookup, and not from the page. */
  #foundVariant = false;
  /** The release lacks the variant that is asked for. */
  #refused = false;

  get model(): string | null {
    return this.getAttribute('model');
  }
  set model(model: string | null) {
    this.#reflect('model', model);
  }
  get variant(): string | null {
    return this.getAttribute('variant');
  }
  set variant(variant: string | number | null) {
    this.#reflect('variant', variant);
  }
  get theme(): Partial<ViewerTheme> | undefined {
    return this.#theme;
  }
  set theme(theme: Partial<ViewerTheme> | undefined) {
    this.#theme = theme;
    this.#update();
  }

  get loaded(): boolean {
    return this.#session?.loaded ?? false;
  }
  get variants(): Variant[] {
    return this.#session?.variants ?? [];
  }
  get currentVariant(): Variant | null {
    return this.#session?.currentVariant ?? null;
  }
  get data(): PublishedData {
    return this.#session?.variant.data ?? {};
  }
  get camera(): Camera | null {
    return this.#session?.scene?.camera ?? null;
  }
  get annotations(): Annotation[] {
    return this.#session?.scene?.annotations ?? [];
  }
  get animations(): string[] {
    return this.#session?.scene?.animations ?? [];
  }
  get playing(): boolean {
    return this.#session?.scene?.playing ?? false;
  }
  get arMode(): ArMode {
    return this.#session?.ar.mode ?? 'none';
  }
  get inCollection(): boolean {
    return this.#session?.saved ?? false;
  }

  async selectVariant(variant: string | number): Promise<void> {
    // It takes the place of what was asked for and not found.
    if (this.#refused) {
      if (!this.hasAttribute('company')) this.removeAttribute('sku');
      this.variant = variant;
      this.#restart();
    }
    await (await this.#start()).select(variant);
  }
  async setCamera(camera: Partial<Camera>, { animate = true } = {}): Promise<void> {
    (await this.#scene()).setCamera(camera, animate);
  }
  async resetCamera(): Promise<void> {
    (await this.#scene()).resetCamera();
  }
  async showAnnotation(annotation: string | number | null): Promise<void> {
    (await this.#scene()).showAnnotation(annotation);
  }
  async play(animation?: string | number): Promise<void> {
    (await this.#scene()).play(animation);
  }
  async pause(): Promise<void> {
    (await this.#scene()).pause();
  }
  // Avoid awaiting if possible, since Safari opens AR only during the tap itself.
  async activateAR(): Promise<ArMode> {
    return (this.#session ?? (await this.#start())).ar.activate();
  }
  async addToCollection(): Promise<void> {
    (await this.#start()).save(true);
  }
  async removeFromCollection(): Promise<void> {
    (await this.#start()).save(false);
  }

  connectedCallback(): void {
    // A framework may have set these before the element was defined, which hides the accessors.
    for (const name of PROPERTIES.filter((each) => Object.getOwnPropertyDescriptor(this, each))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#settle();
  }

  disconnectedCallback(): void {
    this.#settle();
  }

  attributeChangedCallback(name: string): void {
    if (name === 'model' || name === 'loading' || LOOKED_UP_BY.includes(name)) this.#settle();
    else if (name !== 'variant') this.#update();
    if (name === 'variant' || name === 'sku')
      queueMicrotask(() => (this.#refused ? this.#restart() : this.#session?.followAttribute()));
  }

  /** Deferred, so that attributes which are set together cause one load, and a move within the page causes none. */
  #settle(): void {
    queueMicrotask(() => {
      if (!this.isConnected || this.#attempt?.model !== this.model) this.#restart();
      this.#find();
      clearInterval(this.#addressTimer);
      if (this.isConnected && goesByAddress(this))
        this.#addressTimer = window.setInterval(() => this.#find(), ADDRESS_MS);
    });
  }

  /** An element that names its `company` sets its own `model` and `variant`. */
  #find(): void {
    const urls = this.isConnected ? lookupUrls(this) : [];
    const key = urls.join();
    if (key === (this.#lookup?.key ?? '')) return;
    this.#lookup = key ? { key } : undefined;
    const lookup = this.#lookup;
    if (!lookup) return;
    const settle = ({ model, variant = null }: Match, onMissing: () => void): void => {
      if (lookup !== this.#lookup) return;
      lookup.pending = undefined;
      this.model = model;
      if (variant !== null || this.#foundVariant) this.variant = variant;
      this.#foundVariant = variant !== null;
      if (!model) onMissing();
    };
    lookup.pending = lookUp(urls).then(
      (match) => settle(match, () => this.#emit('unavailable', null)),
      ({ message }: Error) => settle({ model: null }, () => this.#emit('error', { reason: 'failed', message })),
    );
  }

  #restart(): void {
    this.#attempt?.abort.abort();
    this.#attempt = this.#session = undefined;
    this.#refused = false;
    this.#nearness.disconnect();
    this.#frame.ready = this.#frame.busy = false;
    this.#frame.show(undefined);
    this.#frame.say(undefined);
    if (!this.isConnected || !this.model) return;
    if (this.getAttribute('loading') === 'eager') this.#startQuietly();
    else this.#nearness.observe(this);
  }

  /** A failure is reported by the `error` event. */
  #startQuietly(): void {
    this.#start().catch(() => undefined);
  }

  async #start(): Promise<Session> {
    this.#find();
    while (this.#lookup?.pending) await this.#lookup.pending;
    const { model } = this;
    if (!model || !this.isConnected) throw new Error('The viewer needs a model, and to be in the page');
    if (this.#attempt?.model !== model) {
      if (this.#attempt) this.#restart();
      this.#nearness.disconnect();
    }
    if (!this.#attempt) {
      const abort = new AbortController();
      this.#attempt = { model, abort, opening: this.#open(model, abort.signal) };
    }
    return this.#attempt.opening;
  }

  async #scene(): ReturnType<Session['whenDrawn']> {
    return (await this.#start()).whenDrawn();
  }

  async #open(model: string, signal: AbortSignal): Promise<Session> {
    const frame = this.#frame;
    // A method may start the load before anything has named the progress bar.
    frame.update();
    frame.busy = true;
    const stopIfAborted = (): void => {
      if (signal.aborted) throw new DOMException('The viewer was removed, or given another model', 'AbortError');
    };
    try {
      const inline = inlineRelease(this, model);
      const usual = inline?.engine ? undefined : loadEngine();
      const release = inline ?? (await fetchRelease(model));
      stopIfAborted();
      const variant = this.#variantIn(release);
      const files = new Files(release, signal);
      frame.show({ release, variant, files });
      for (const file of firstFiles(variant)) void files.read(file);
      // Without its own engine, a release loses only the effects of outside plugins.
      const { Session } = await (release.engine ? loadEngine(release.engine).catch(() => loadEngine()) : usual!);
      stopIfAborted();
      // The page may have asked for another meanwhile.
      this.#variantIn(release);
      return (this.#session = new Session({
        element: this,
        frame,
        release,
        files,
        signal,
        emit: (type, detail) => this.#emit(type, detail),
        fail: (reason, cause) => this.#fail(reason, cause),
        restart: () => this.#restart(),
      }));
    } catch (error) {
      if (signal.aborted) throw error;
      // A cache may still give a match that is no longer live.
      if (error instanceof NotPublished && this.#lookup) {
        this.model = null;
        this.#emit('unavailable', null);
      } else
        this.#fail(this.#refused ? 'unknown-variant' : error instanceof NotPublished ? 'unavailable' : 'failed', error);
      throw error;
    }
  }

  #variantIn(release: Release): ReleaseVariant {
    const variant = variantAskedBy(this, release);
    if (variant) return variant;
    this.#refused = true;
    this.#frame.show(undefined);
    throw new Error(`There is no variant "${[this.variant ?? [], this.getAttribute('sku') ?? []].flat().join(', ')}"`);
  }

  #fail(reason: Failure, cause: unknown): void {
    this.#frame.busy = false;
    this.#frame.say(reason);
    this.#emit('error', { reason, message: cause instanceof Error ? cause.message : String(cause) });
  }

  #emit<K extends keyof PlinthViewerEvents>(type: K, detail: PlinthViewerEvents[K]): void {
    // An `error` that bubbled would reach the page's own handler for uncaught errors.
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== 'error', composed: true }));
  }

  #update(): void {
    this.#frame.update();
    this.#session?.update();
  }

  #reflect(name: string, value: string | number | null | undefined): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }
}
