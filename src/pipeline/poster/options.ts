import { meanScale, transformPoint, vectorOf } from '../../contracts/affine';
import type { Vector } from '../../contracts/facts';
import type { PosterLight, PosterSettings } from '../../contracts/outputs';
import { DEFAULT_ENVIRONMENT, DEFAULT_FOV } from '../../contracts/studio';

export const NEUTRAL_LIGHT: PosterLight = {
  environment: DEFAULT_ENVIRONMENT,
  rotation: 0,
  ambient: 1,
  ambientColour: 'ffffff',
  direct: 1,
  directColour: 'ffffff',
  exposure: 1,
  toneMapping: 'neutral',
};

/** The viewer's camera, so that its first frame takes the poster's place without a jump. Distances are in metres. */
export interface Lens {
  fov: number;
  /** What it looks at. Without it, the product's centre. */
  target?: Vector;
  /** Without it, the viewer's own framing. */
  distance?: number;
  minDistance: number;
}

export interface PosterOptions {
  side?: number;
  /** From what the camera looks at towards it. Without it, the default view. */
  direction?: Vector;
  /** Without it, the product fills the picture as in a catalogue. */
  lens?: Lens;
  /** `rrggbb`. */
  background?: string;
  light?: PosterLight;
  /** As the editor's sliders. */
  shadowOpacity?: number;
  shadowSoftness?: number;
  wall?: boolean;
}

/** Stored builds are found by the JSON of the result, so its fields keep their order. */
export function posterOptionsOf(settings: PosterSettings, centre: Vector, sourceToWorld: number[]): PosterOptions {
  const { view, background, light = NEUTRAL_LIGHT, shadow, wall = false } = settings;
  const position = view?.position && transformPoint(sourceToWorld, view.position);
  const target = view?.target && transformPoint(sourceToWorld, view.target);
  const direction = position && vectorOf((axis) => position[axis] - (target ?? centre)[axis]);
  return {
    direction,
    lens: {
      fov: view?.fov ?? DEFAULT_FOV,
      target,
      distance: direction && Math.hypot(...direction),
      minDistance: (view?.minDistance ?? 0) * meanScale(sourceToWorld),
    },
    background,
    light,
    shadowOpacity: shadow?.opacity,
    shadowSoftness: shadow?.softness,
    wall,
  };
}
