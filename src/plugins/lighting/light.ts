// How the settings become the light of the stage and the poster, where an intensity of 1 is the neutral studio's.
import type { PosterLight } from '../../contracts/outputs';
import { BRIGHT_ENVIRONMENT, DEFAULT_ENVIRONMENT } from '../../contracts/studio';
import type { Lighting } from './model';

export const NEUTRAL_DIRECT = 4.4;
export const NEUTRAL_AMBIENT = 0.5;

function environmentOf({ enabledEnv, hdrEnv, hdrFile }: Lighting): string | null {
  if (!enabledEnv || hdrEnv === 'none') return null;
  return hdrEnv === 'custom' ? (hdrFile ?? DEFAULT_ENVIRONMENT) : hdrEnv;
}

export function lightOf(value: Lighting): PosterLight {
  // Published releases are never rewritten, and an old one may lack these settings. It keeps the look of its poster.
  const { exposure = 1, toneMapping = 'neutral', envRotation = 0, trueColor = false } = value;
  const environment = environmentOf(value);
  return {
    environment: environment === DEFAULT_ENVIRONMENT && !trueColor ? BRIGHT_ENVIRONMENT : environment,
    rotation: envRotation,
    // The slider goes up to ten times its default. The square root keeps that whole range usable.
    ambient: Math.sqrt(value.ambientIntensity / NEUTRAL_AMBIENT),
    ambientColour: value.ambientColor,
    direct: value.directIntensity / NEUTRAL_DIRECT,
    directColour: value.directColor,
    exposure,
    toneMapping: toneMapping === 'neutral' && !trueColor ? 'khronos' : toneMapping,
  };
}
