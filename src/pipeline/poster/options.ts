import { meanScale, transformPoint, vectorOf } from '../../contracts/affine';
import type { Vector } from '../../contracts/facts';
import type { PosterLight } from '../../contracts/outputs';
import { DEFAULT_ENVIRONMENT } from '../../contracts/studio';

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
  /** From what the camera looks at towards it. Without it, a three-quarter view. */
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

/** A poster's options from a variant's settings, which have the specification's names. */
export function posterOptionsOf(
  settings: Record<string, unknown>,
  centre: Vector,
  sourceToWorld: number[],
): PosterOptions {
  // A setting is missing when its plugin is off.
  const setting = <T>(name: string, otherwise: T): T => (settings[name] ?? otherwise) as T;
  const pointOf = (name: string): Vector | undefined => {
    const point = ['X', 'Y', 'Z'].flatMap((axis) => setting<number | []>(name + axis, []));
    return point.length === 3 ? transformPoint(sourceToWorld, point) : undefined;
  };
  const position = pointOf('cameraPosition');
  const target = pointOf('cameraTarget');
  const direction = position && vectorOf((axis) => position[axis] - (target ?? centre)[axis]);
  const chosen = setting('enabledEnv', true) ? setting('hdrEnv', NEUTRAL_LIGHT.environment) : 'none';
  return {
    direction,
    lens: {
      fov: setting('fov', 60),
      target,
      distance: direction && Math.hypot(...direction),
      minDistance: setting('minDistance', 0) * meanScale(sourceToWorld),
    },
    background: setting('backgroundColor', undefined),
    light: {
      environment:
        chosen === 'none' ? null : chosen === 'custom' ? setting('hdrFile', NEUTRAL_LIGHT.environment) : chosen,
      rotation: setting('envRotation', 0),
      // The lighting plugin's effect scales its sliders by the same rule.
      ambient: Math.sqrt(setting('ambientIntensity', 0.5) / 0.5),
      ambientColour: setting('ambientColor', 'ffffff'),
      direct: setting('directIntensity', 4.4) / 4.4,
      directColour: setting('directColor', 'ffffff'),
      exposure: setting('exposure', 1),
      toneMapping: setting('toneMapping', 'neutral'),
    },
    shadowOpacity: setting('shadowOpacity', undefined),
    shadowSoftness: setting('shadowSoftness', undefined),
    wall: setting('verticalPlacement', false),
  };
}
