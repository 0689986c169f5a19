// The types of `<plinth-viewer>`, which /sdk/plinth.js defines.

export interface PlinthViewerAttributes {
  /** A published model's id, or a review link's token. */
  model?: string;
  /** In place of `model`: the element finds this company's live model by the three below, or else by the page's address. */
  company?: string;
  /** The id of a variant in a synced store. */
  product?: string;
  /** With `model` too, where it names the variant. */
  sku?: string;
  /** Empty for the page's own. */
  'product-url'?: string;
  /** An index, a SKU or a name. */
  variant?: string | number;
  /** Lazy, the default, waits until the element nears the screen. */
  loading?: 'lazy' | 'eager';
  /** `en`, `tr` or `ar`. By default the page's language, then the browser's. */
  lang?: string;
  /** In place of the model's own description. */
  alt?: string;
  /** `#rrggbb` or `transparent`, in place of the release's. */
  background?: string;
  /** Names of controls, or of the slices of plugins' buttons, separated by spaces or commas. */
  hide?: string;
  'auto-rotate'?: boolean;
  /** Shows the rulers. */
  dimensions?: boolean;
  /** By default imperial where the browser is set to the United States. */
  units?: 'metric' | 'imperial';
  /** Records no events. */
  preview?: boolean;
  /** What the analytics count this visit as. */
  source?: 'sdk' | 'shopify';
}

export type Control =
  | 'ar'
  | 'variants'
  | 'annotations'
  | 'animation'
  | 'dimensions'
  | 'room'
  | 'fullscreen'
  | 'collection'
  | 'reset'
  | 'hint'
  | 'all';

export interface ViewerTheme {
  backgroundColor: string;
  variantBorderSelectedColor: string;
  loadingColor: string;
  arBadgeBorderRadius: string;
  arBadgeBorder: string;
  arBadgeHight: string;
}

export interface Variant {
  index: number;
  name: string;
  sku: string;
  /** Width, height and depth in metres. */
  size: [number, number, number];
}

export interface Camera {
  /** In degrees, from the product's front towards its right as a shopper sees it. */
  azimuth: number;
  /** In degrees above the horizon. */
  elevation: number;
  /** In metres from the target. */
  distance: number;
  target: [number, number, number];
}

export interface Annotation {
  id: string;
  title: string;
  text: string;
}

/** The public fields of the operator's own plugins, by the key of each slice. Add your slices to it, to type them. */
export interface PublishedData {
  readonly [slice: string]: Readonly<Record<string, unknown>> | undefined;
}

/** `qr` shows a code for a phone. `in-app` tells how to leave an app's own browser, which cannot open AR. */
export type ArMode = 'webxr' | 'scene-viewer' | 'quick-look' | 'qr' | 'in-app' | 'none';

export type Failure = 'unavailable' | 'no-webgl' | 'failed' | 'incomplete' | 'unknown-variant';

/** Each event's `detail`. All but `error` bubble. */
export interface PlinthViewerEvents {
  /** The first interactive 3D frame is on screen. */
  load: null;
  /** The variant is on screen at full quality. */
  complete: null;
  error: { reason: Failure; message: string };
  /** The `company` has no live model of this product, and the element takes no space. */
  unavailable: null;
  variantchange: Variant;
  /** `data` has arrived, or is another variant's or model's now. */
  datachange: PublishedData;
  /** A move of the camera is over. */
  camerachange: Camera;
  /** Null when the open one closes. */
  annotation: Annotation | null;
  animation: { name: string | null; playing: boolean };
  ar: { mode: ArMode; status: 'launched' | 'placed' | 'ended' | 'failed' };
  collection: { model: string; variant: Variant; saved: boolean };
}

/** A method that is called early starts the load, and waits for it. */
export interface PlinthViewerMethods {
  /** Resolves when the variant is on screen. The camera stays where it is. */
  selectVariant(variant: string | number): Promise<void>;
  /** What is left out stays. The release's limits apply. */
  setCamera(camera: Partial<Camera>, options?: { animate?: boolean }): Promise<void>;
  resetCamera(): Promise<void>;
  /** By id, title or place in `annotations`. Null closes the open one. */
  showAnnotation(annotation: string | number | null): Promise<void>;
  /** By name or place in `animations`. */
  play(animation?: string | number): Promise<void>;
  pause(): Promise<void>;
  /** Call it from a tap or click: browsers open AR from nothing else. */
  activateAR(): Promise<ArMode>;
  addToCollection(): Promise<void>;
  removeFromCollection(): Promise<void>;
}

export interface PlinthViewerState {
  /** Whether `load` has fired for this model. */
  readonly loaded: boolean;
  readonly variants: Variant[];
  readonly currentVariant: Variant | null;
  /** Of the variant on screen. */
  readonly data: PublishedData;
  readonly camera: Camera | null;
  readonly annotations: Annotation[];
  readonly animations: string[];
  readonly playing: boolean;
  /** What `activateAR` would do on this device. */
  readonly arMode: ArMode;
  readonly inCollection: boolean;
}

export interface PlinthViewerElement extends HTMLElement, PlinthViewerMethods, PlinthViewerState {
  model: string | null;
  get variant(): string | null;
  set variant(variant: string | number | null);
  /** Overrides the company's theme. */
  theme: Partial<ViewerTheme> | undefined;

  addEventListener<K extends keyof PlinthViewerEvents>(
    type: K,
    listener: (event: CustomEvent<PlinthViewerEvents[K]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener<K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'plinth-viewer': PlinthViewerElement;
  }
}
