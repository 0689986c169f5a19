import { DEFAULT_LOOK, defineEffect, NEUTRAL_LIGHTING } from '../../stage';
import { lightOf } from './light';
import type { Lighting } from './model';

export default defineEffect<Lighting>((stage) => ({
  update(value) {
    const { exposure, toneMapping, ...light } = lightOf(value);
    // An old release may lack `transparentBackground`.
    const { backgroundColor, ownBackground, transparentBackground = false } = value;
    stage.look = {
      background: `#${backgroundColor}`,
      ownBackground,
      transparent: transparentBackground,
      exposure,
      toneMapping,
    };
    return stage.lights.set({
      ...light,
      locate: light.environment && light.environment === value.hdrFile ? stage.fileUrl : undefined,
      directColour: `#${light.directColour}`,
      ambientColour: `#${light.ambientColour}`,
    });
  },
  dispose() {
    stage.look = DEFAULT_LOOK;
    // If the default environment fails to load, keep the current light.
    stage.lights.set(NEUTRAL_LIGHTING).catch(() => undefined);
  },
}));
