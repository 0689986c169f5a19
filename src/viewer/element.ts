import type { Release } from '../contracts/release';
import type { Showing } from './show-release';

// Not a literal, which the bundler would take for a file to include.
const ROOT = '/';
const SERVER = new URL(ROOT, import.meta.url);

const STYLE = `
  :host { display: block; position: relative; width: 100%; aspect-ratio: 4 / 3; overflow: hidden; font: 14px/1.4 system-ui, sans-serif; }
  :host([hidden]), [hidden] { display: none; }
  img { position: absolute; inset: 0; z-index: 1; width: 100%; height: 100%; object-fit: contain; background: inherit; pointer-events: none; transition: opacity 0.3s; }
  div { position: absolute; inset: 0; }
  .ready img { opacity: 0; }
  canvas { cursor: grab; }
  canvas:active { cursor: grabbing; }
  p { position: absolute; inset: auto 16px 16px; z-index: 2; width: fit-content; margin: 0 auto; padding: 8px 16px; border-radius: 18px; background: #1e2433e0; color: #fff; }
  @media (prefers-reduced-motion) { img { transition: none; } }`;

/**
 * `<plinth-viewer model="UUID" variant="0">` shows a model's current release. It fires `load` at its first
 * interactive frame, `complete` at full quality, and `error` when it cannot show the model.
 */
export class PlinthViewer extends HTMLElement {
  static readonly observedAttributes = ['model', 'variant'];

  private readonly frame = document.createElement('div');
  private readonly poster = document.createElement('img');
  private readonly message = document.createElement('p');
  private attempt?: AbortController;
  private showing?: Showing;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    // A constructed sheet needs no 'unsafe-inline' in the page's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    this.message.role = 'status';
    this.poster.alt = '';
    this.frame.append(this.poster, this.message);
    root.append(this.frame);
  }

  connectedCallback(): void {
    this.restart();
  }

  disconnectedCallback(): void {
    this.restart();
  }

  attributeChangedCallback(): void {
    this.restart();
  }

  private restart(): void {
    this.attempt?.abort();
    this.showing?.dispose();
    this.showing = undefined;
    this.frame.className = '';
    this.poster.hidden = this.message.hidden = true;
    const { signal } = (this.attempt = new AbortController());
    // Deferred, so that attributes which are set together cause one load.
    queueMicrotask(() => {
      const model = this.getAttribute('model');
      if (!signal.aborted && this.isConnected && model)
        this.show(model, signal).catch((error: unknown) => signal.aborted || this.fail(error));
    });
  }

  private async show(model: string, signal: AbortSignal): Promise<void> {
    const [response, engine] = [
      fetch(new URL(`cdn/${encodeURIComponent(model)}/release.json`, SERVER), { signal }),
      import('./show-release'),
    ];
    if (!(await response).ok) throw new Error(`The model ${model} is not published`);
    const release = (await (await response).json()) as Release;
    signal.throwIfAborted();
    const variant =
      release.variants.find(({ index }) => String(index) === this.getAttribute('variant')) ?? release.variants[0]!;
    const parts = new URL(`cdn/${release.companyId}/${release.modelId}/parts/`, SERVER);
    this.frame.style.background = variant.background;
    this.poster.src = new URL(variant.parts.poster.file, parts).href;
    this.poster.hidden = false;

    const showing = await (
      await engine
    ).showRelease({ release, variant, parts, server: SERVER, host: this.frame, signal });
    if (signal.aborted) return showing.dispose();
    this.showing = showing;
    this.frame.className = 'ready';
    for (const name of ['load', 'complete']) this.dispatchEvent(new Event(name, { bubbles: true, composed: true }));
  }

  private fail(error: unknown): void {
    this.message.textContent = this.poster.hidden ? 'This model is not available.' : 'The 3D view could not be shown.';
    this.message.hidden = false;
    this.dispatchEvent(new CustomEvent('error', { detail: error }));
  }
}
