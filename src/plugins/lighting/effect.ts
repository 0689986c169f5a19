import { DEFAULT_LOOK, defineEffect, NEUTRAL_LIGHTING, type Lighting as Lights, type Stage } from '../../stage';
import { ambientOf, directOf } from './intensity';
import type { Lighting } from './model';

function environmentOf(
  { enabledEnv, hdrEnv, hdrFile }: Lighting,
  stage: Stage,
): Pick<Lights, 'environment' | 'locate'> {
  if (!enabledEnv || hdrEnv === 'none') return { environment: null };
  if (hdrEnv !== 'custom') return { environment: hdrEnv };
  return hdrFile ? { environment: hdrFile, locate: stage.fileUrl } : NEUTRAL_LIGHTING;
}

export default defineEffect<Lighting>((stage) => ({
  update(value) {
    // Published releases are never rewritten, and an old one may lack these settings.
    const { exposure = 1, toneMapping = 'neutral', transparentBackground = false, envRotation = 0 } = value;
    const { backgroundColor, ownBackground } = value;
    stage.look = {
      background: `#${backgroundColor}`,
      ownBackground,
      transparent: transparentBackground,
      exposure,
      toneMapping,
    };
    return stage.lights.set({
      ...environmentOf(value, stage),
      rotation: envRotation,
      direct: directOf(value),
      ambient: ambientOf(value),
      directColour: `#${value.directColor}`,
      ambientColour: `#${value.ambientColor}`,
    });
  },
  dispose() {
    stage.look = DEFAULT_LOOK;
    // If the default environment fails to load, keep the current light.
    stage.lights.set(NEUTRAL_LIGHTING).catch(() => undefined);
  },
}));
