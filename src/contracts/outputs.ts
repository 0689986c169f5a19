// What slices can say about the things that Plinth makes from a document: the poster, the AR files and the listing.
import type { Vector } from './facts';
import type { ToneMapping } from './studio';

/** Colours are `rrggbb`. An intensity of one is the neutral studio's. */
export interface PosterLight {
  /** A bundled environment's name, an uploaded one's file, or null for even light. */
  environment: string | null;
  /** Degrees about the vertical. */
  rotation: number;
  ambient: number;
  ambientColour: string;
  direct: number;
  directColour: string;
  exposure: number;
  toneMapping: ToneMapping;
}

export interface PosterSettings {
  /** The viewer's start view, in the source's space. */
  view?: { fov: number; minDistance: number; position?: Vector; target?: Vector };
  /** `rrggbb`. */
  background?: string;
  light?: PosterLight;
  shadow?: { softness: number; opacity: number };
  /** The product hangs on a wall. */
  wall?: boolean;
}

export interface ArOptions {
  /** The product hangs on a wall. */
  wall?: boolean;
  /** The index of the animation to play, or null for none. Without it, one is picked. */
  animation?: number | null;
  /** That animation does not play, but gives the pose. */
  heldAt?: 'start' | 'end';
  /** The playback rate, where 1 is normal. */
  speed?: number;
}

/** Uploaded files that take the place of those that Publish would make. */
export interface OwnFiles {
  poster?: string | null;
  usdz?: string | null;
}

/** How a variant of a product is known in the library, the catalogue and the shop. */
export interface Listing {
  name: string;
  categories: string[];
  productUrl: string;
  altText: string;
  variantName: string;
  sku: string;
  /** Which of its source's own variants it shows. */
  colourway: number | null;
  /** In metres. Zero where the shop states none. */
  statedWidth: number;
  statedHeight: number;
  statedDepth: number;
}

export const statedSizeOf = ({ statedWidth = 0, statedHeight = 0, statedDepth = 0 }: Partial<Listing>): Vector => [
  statedWidth,
  statedHeight,
  statedDepth,
];
