// The rules by which the stage and the poster frame, light and shadow a product, so that both give one picture.
// The viewer includes this file, so it imports types only.
import type { Vector } from './facts';

export const DEFAULT_FOV = 60;
/** The room around a framed product, in radii of the product. */
export const FRAME_MARGIN = 1.12;
/** The nearest zoom, in radii of the product. */
export const NEAREST = 0.4;
/** The furthest zoom, in framed distances. */
export const FURTHEST = 3;

/** Whether a product lies flat, as a rug does. It is then viewed from higher up. */
export const isFlat = ([width, height, depth]: Vector): boolean => height < Math.min(width, depth) * 0.15;

/**
 * The direction from a product towards the camera, unless a user has set a start view: straight on for one that hangs
 * on a wall, and otherwise a three-quarter view.
 */
export const defaultDirection = (size: Vector, wall = false): Vector =>
  wall ? [0, 0, 1] : [0.5, isFlat(size) ? 1 : 0.28, 0.87];

export const DEFAULT_ENVIRONMENT = 'plinth-studio';
/** The studio without true colours: it is lit from above, and gives a floor 1.7 units of light. */
export const BRIGHT_ENVIRONMENT = 'bright-studio';
/** In the Plinth studio these two add up to one unit of light, on a floor and on a wall. */
export const AMBIENT_SHARE = 0.85;
export const DIRECT_IRRADIANCE = 0.8;
/** Where the studio's main softbox is. */
export const KEY_LIGHT: Vector = [-0.5, 0.75, 0.7];

/** `neutral` is Plinth's own, with the constants below. `khronos` is Khronos PBR Neutral. */
export type ToneMapping = 'neutral' | 'khronos' | 'aces' | 'agx' | 'linear';

/**
 * Every non-metal reflects a few percent of the room, as a grey veil that a photo's colours already include. Up to
 * the first amount of reflected light takes the surface's own colour. From the second it is all a highlight.
 */
export const VEIL = 0.05;
export const HIGHLIGHT = 0.12;
/** Colours are shown as they are up to this brightness, and are compressed above it. */
export const SHOULDER = 0.9;
/** Light above this is brighter than any lit colour, and fades to white at this rate. */
export const GLARE = 1.15;
export const GLARE_FADE = 0.15;

export const DEFAULT_SHADOW = { softness: 1, opacity: 0.2 };
/** The shadow's square, in widths of the product. */
export const SHADOW_SPREAD = 1.8;
/** Light comes from above, so a shadow on a wall hangs lower by this share of the square. */
export const WALL_DROP = 0.015;
/** The tight shadow where the product touches, in shares of the wide one's reach, blur and darkness. */
export const TIGHT_REACH = 0.1;
export const TIGHT_BLUR = 0.25;
export const TIGHT_DARKNESS = 0.8;
