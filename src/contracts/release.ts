// The viewer's loader includes this file, so it imports nothing heavy.
import type { StoredSlice } from './document';
import type { Vector } from './facts';
import { foldCase } from './letter-case';
import { BRIGHT_ENVIRONMENT, DEFAULT_ENVIRONMENT } from './studio';
import type { Theme } from './theme';

/** A file in `{cdn}/{companyId}/{modelId}/parts/`, named by a hash of its content. */
export interface Part {
  file: string;
  bytes: number;
}

/** A model in two files, so that variants which differ only in materials share the second. */
export interface SceneFiles {
  /** glTF's JSON. */
  scene: Part;
  /** Its buffer: meshes and animations. */
  geometry: Part;
}

export interface ReleaseFiles {
  /** glTF's JSON, which names the geometry and textures. */
  scene: Part;
  geometry: Part;
  textures: Part[];
  /** The same scene with tiny textures inside it and, if it is heavy, coarse meshes. A light model has none. */
  preview?: SceneFiles;
  /** The scene, geometry and textures joined into one GLB. */
  web: Part;
  android: Part;
  /** Absent when the USDZ could not be made: the model is then partially published. */
  ios?: Part;
  poster: Part;
  /** The poster in a tenth of the bytes, to show while the 3D view loads, and smaller still for a swatch. */
  lightPoster: Part;
  /** The light poster with nothing behind the product, for any other background. A pinned photo has none. */
  clearPoster?: Part;
  swatch: Part;
}

/**
 * The values that are part of the release's format, since pages and loaders read them before any plugin's code is
 * there. Published releases and open pages keep these names for ever.
 */
interface ReleasedValues {
  details: { altText: string; productUrl: string };
  variant: { swatch: string; swatchFile: string | null };
  placement: { verticalPlacement: boolean; allowScaling: boolean };
  animation: { animationKey: number | 'auto' | 'none' };
  lighting: {
    enabledEnv: boolean;
    hdrEnv: string;
    hdrFile: string | null;
    trueColor: boolean;
    backgroundColor: string;
    ownBackground: boolean;
    transparentBackground: boolean;
  };
}

/** A slice's key satisfies this only while the key and the value `T` still have what the format promises. */
export type ReleasedKey<T> = {
  [K in keyof ReleasedValues]: T extends ReleasedValues[K] ? K : never;
}[keyof ReleasedValues];

interface Presented<T = Record<string, unknown>> {
  plugin: string;
  value: T;
}

/** Slice values by slice key, with defaults filled in, and the plugin whose effect shows each. */
export type PresentedSlices = Record<string, Presented> & {
  [K in keyof ReleasedValues]?: Presented<Partial<ReleasedValues[K]>>;
};

export interface ReleaseVariant {
  index: number;
  /** Empty where the user gave none. */
  name: string;
  sku: string;
  size: Vector;
  /** A 4x4 matrix by columns. It maps a point that a slice stores, such as an annotation's, into the published files' space. */
  sourceToWorld: number[];
  /** The colour behind the poster, as `#rrggbb`, to fill the viewer with until the 3D view is ready. */
  background: string;
  slices: PresentedSlices;
  parts: ReleaseFiles;
  /** The public fields of outside plugins' slices, by key, as they were published. It never leaves the server. */
  publicSlices?: Record<string, StoredSlice>;
  /** The same when the release is served: only of the plugins that run, and in the form that they have now. */
  data?: Record<string, Record<string, unknown>>;
}

/** `release.json`: all that the viewer needs to show one publication of a model. */
export interface Release {
  format: 1;
  companyId: string;
  modelId: string;
  name: string;
  size: Vector;
  slices: PresentedSlices;
  variants: ReleaseVariant[];
  /** Reached by a review link, whose token is then `modelId`. The viewer records nothing, and nothing is cached. */
  review?: true;
  /** The id of the model that holds a review's files. It never leaves the server. */
  storedAs?: string;
  /** The company's, added when the release is served. */
  theme?: Theme;
  /** The prefix of a part's `/cdn/…` path, when a CDN serves it. Also added when the release is served. */
  cdn?: string;
  /** The paths of the viewer halves of the outside plugins that have `data`. Also added when the release is served. */
  viewers?: string[];
  /** In place of `ENGINE_FILE`, when one of those needs all of three.js. */
  engine?: string;
  /** The plugins whose server half is off, so that the viewer does not call it. Also added when it is served. */
  off?: string[];
}

/** Where a server has the viewer's engine and bundled environments. */
export interface Assets {
  /** As in a release, or empty. */
  cdn: string;
  /** A hash of them all. */
  stamp: string;
}

export const ENGINE_FILE = '/sdk/session.js';
export const FULL_ENGINE_FILE = '/sdk/full-session.js';

/** After the name of an AVIF part, it asks for the same picture in a format that older browsers read. */
export const FALLBACK = '.fallback';

/** The lasting address of a file under `/sdk/`. A CDN passes on only `/cdn/…`. */
export const assetUrl = (file: string, { cdn, stamp }: Assets): string =>
  `${cdn && `${cdn}/cdn`}/sdk/assets/${file.replace(/^.*\/|(?=\.\w+$)/g, (folder) => (folder ? '' : `-${stamp}`))}`;

/** The address of a part, by its name, or of a file under `/sdk/`. Without a CDN it is a path on Plinth. */
export function fileUrl({ companyId, modelId, cdn = '' }: Release, file: string, assets: Assets): string {
  if (file.startsWith('/sdk/')) return assetUrl(file, assets);
  return file.includes('/') ? file : `${assets.cdn && cdn}/cdn/${companyId}/${modelId}/parts/${file}`;
}

/** What is behind the product, as `#rrggbb` or `transparent`: what the page asks for, the variant's own, or the theme's. */
export function backgroundOf(
  variant?: ReleaseVariant,
  theme?: Partial<Theme>,
  asked?: string | null,
): string | undefined {
  const chosen = /^(?:#?([\da-f]{6})|transparent)$/.exec(asked?.toLowerCase() ?? '');
  if (chosen) return chosen[1] ? `#${chosen[1]}` : chosen[0];
  const { transparentBackground, backgroundColor = 'ffffff', ownBackground } = variant?.slices.lighting?.value ?? {};
  if (transparentBackground) return 'transparent';
  return ownBackground || backgroundColor !== 'ffffff' ? `#${backgroundColor}` : theme?.backgroundColor;
}

/** The poster to show on a background while the 3D view loads. */
export const lightPosterOn = (background: string | undefined, { parts, background: own }: ReleaseVariant): Part =>
  (background !== own && parts.clearPoster) || parts.lightPoster;

/** By index, else by SKU or name in any letter case. */
export function findVariant({ variants }: Release, wanted: string | number): ReleaseVariant | undefined {
  const folded = foldCase(String(wanted));
  const by = (field: 'index' | 'sku' | 'name'): ReleaseVariant | undefined =>
    variants.find((variant) => foldCase(String(variant[field] ?? '')) === folded);
  return folded ? (by('index') ?? by('sku') ?? by('name')) : undefined;
}

/**
 * The variant that a page or a link asks for. Undefined if the release lacks it, since no other may stand in for it.
 * With neither named it is the first, and so it is for any SKU if the model has none.
 */
export function variantFor(release: Release, variant?: string | null, sku?: string | null): ReleaseVariant | undefined {
  const { variants } = release;
  const bySku = asksForSku(release, sku) ? variants.find((each) => foldCase(each.sku) === foldCase(sku!)) : variants[0];
  return bySku && variant?.trim() ? findVariant(release, variant) : bySku;
}

/** A variant that a publish left out keeps its own copy of the model's slices. */
export const slicesOf = (release: Release, variant: ReleaseVariant): PresentedSlices => ({
  ...release.slices,
  ...variant.slices,
});

export function altTextOf(release: Release, variant: ReleaseVariant): string {
  return slicesOf(release, variant).details?.value.altText ?? '';
}

export const productUrlOf = ({ slices }: Release): string => slices?.details?.value.productUrl ?? '';

/** The file that lights a variant: a part's name, or a path on Plinth. */
export function environmentFile({ slices }: ReleaseVariant): string {
  const { enabledEnv, hdrEnv, hdrFile, trueColor } = slices.lighting?.value ?? {};
  if (enabledEnv && hdrEnv === 'custom' && hdrFile) return hdrFile;
  const name = enabledEnv && hdrEnv !== 'none' && hdrEnv !== 'custom' ? hdrEnv : DEFAULT_ENVIRONMENT;
  return `/sdk/environments/${enabledEnv && name === DEFAULT_ENVIRONMENT && !trueColor ? BRIGHT_ENVIRONMENT : name}.env`;
}

/** What the first 3D frame is drawn from, so that it can load beside the engine. */
export function firstFiles(variant: ReleaseVariant): string[] {
  const { scene, geometry } = variant.parts.preview ?? variant.parts;
  return [scene.file, geometry.file, environmentFile(variant)];
}

/** A model without SKUs stands for any. */
export function asksForSku({ variants }: Release, sku?: string | null): boolean {
  return Boolean(sku?.trim()) && variants.some((each) => each.sku);
}
