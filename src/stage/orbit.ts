import { MathUtils, type Vector3 } from 'three';

/** A camera's place around a target. `phi` runs down from straight above; `theta` turns from +z towards +x. */
export interface Orbit {
  target: Vector3;
  radius: number;
  phi: number;
  theta: number;
}

const QUARTER = Math.PI / 2;

export const NAMED_VIEWS = {
  front: { phi: QUARTER, theta: 0 },
  back: { phi: QUARTER, theta: Math.PI },
  right: { phi: QUARTER, theta: QUARTER },
  left: { phi: QUARTER, theta: -QUARTER },
  top: { phi: 0, theta: 0 },
  bottom: { phi: Math.PI, theta: 0 },
};
export type ViewName = keyof typeof NAMED_VIEWS;

/** Interpolates with easing along the shorter arc. `share` runs from 0 to 1. */
export function between(from: Orbit, to: Orbit, share: number): Orbit {
  const eased = MathUtils.smoothstep(share, 0, 1);
  const turn = MathUtils.euclideanModulo(to.theta - from.theta + Math.PI, 2 * Math.PI) - Math.PI;
  return {
    target: from.target.clone().lerp(to.target, eased),
    radius: from.radius * (to.radius / from.radius) ** eased,
    phi: MathUtils.lerp(from.phi, to.phi, eased),
    theta: from.theta + turn * eased,
  };
}

const ARROW_STEP = MathUtils.degToRad(15);
const KEYS: Record<string, [turn: number, tilt: number, zoom: number]> = {
  ArrowLeft: [-1, 0, 1],
  ArrowRight: [1, 0, 1],
  ArrowUp: [0, -1, 1],
  ArrowDown: [0, 1, 1],
  '+': [0, 0, 0.85],
  '=': [0, 0, 0.85],
  '-': [0, 0, 1 / 0.85],
};

/** The orbit after an arrow, plus or minus key. Undefined for any other key. */
export function afterKey({ target, radius, phi, theta }: Orbit, event: KeyboardEvent): Orbit | undefined {
  const move = KEYS[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return { target, radius: radius * move[2], phi: phi + move[1] * ARROW_STEP, theta: theta + move[0] * ARROW_STEP };
}
