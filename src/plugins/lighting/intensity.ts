// How the two sliders become the intensities of the stage and the poster, where 1 is the neutral studio's.
import type { Lighting } from './model';

export const NEUTRAL_DIRECT = 4.4;
export const NEUTRAL_AMBIENT = 0.5;

export const directOf = (value: Lighting): number => value.directIntensity / NEUTRAL_DIRECT;

/** The slider goes up to ten times its default. The square root keeps that whole range usable. */
export const ambientOf = (value: Lighting): number => Math.sqrt(value.ambientIntensity / NEUTRAL_AMBIENT);
