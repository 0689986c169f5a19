import { vec3 } from 'gl-matrix';
import type { Vector } from '../../contracts/facts';
import type { PosterLight } from '../../contracts/outputs';
import { AMBIENT_SHARE, DIRECT_IRRADIANCE, KEY_LIGHT } from '../../contracts/studio';
import { linearOfHex, type Rgb } from '../images/colour';
import { blurred, type LightAlong } from '../light/panorama';
import { studioPanorama } from '../light/studio';

const PANORAMA_WIDTH = 128;

/** An environment, by the roughness of the surface that sees it. */
export type Environment = (roughness: number) => LightAlong;

/** The same for every poster, so a process works it out once. */
const studioLight = new Map<number, LightAlong>();

export const STUDIO: Environment = (roughness) => {
  const width = roughness > 0.5 ? PANORAMA_WIDTH / 2 : PANORAMA_WIDTH;
  if (!studioLight.has(roughness)) studioLight.set(roughness, blurred(studioPanorama(width), roughness));
  return studioLight.get(roughness)!;
};
export const EVEN: Environment = () => () => [1, 1, 1];

const turned = (direction: Vector, degrees: number): Vector =>
  vec3.normalize([0, 0, 0], vec3.rotateY([0, 0, 0], direction, [0, 0, 0], (degrees * Math.PI) / 180)) as Vector;

export function keyLight({ rotation, direct, directColour }: PosterLight): { towards: Vector; irradiance: Rgb } {
  return {
    towards: turned(KEY_LIGHT, rotation),
    irradiance: linearOfHex(directColour).map((share) => share * direct * DIRECT_IRRADIANCE) as Rgb,
  };
}

/** The light that a surface of this roughness sees, in an octahedral table, whose lookup needs no trigonometry. */
function lightTable(
  environment: Environment,
  { rotation, ambient, ambientColour }: PosterLight,
  roughness: number,
  side: number,
): Float32Array {
  const lightAlong = environment(roughness);
  const tint = linearOfHex(ambientColour);
  const table = new Float32Array(side * side * 3);
  for (let cell = 0; cell < side * side; cell++) {
    const u = ((cell % side) * 2) / (side - 1) - 1;
    const v = (Math.floor(cell / side) * 2) / (side - 1) - 1;
    const y = 1 - Math.abs(u) - Math.abs(v);
    const x = y < 0 ? (1 - Math.abs(v)) * Math.sign(u) : u;
    const z = y < 0 ? (1 - Math.abs(u)) * Math.sign(v) : v;
    const light = lightAlong(turned([x, y, z], -rotation));
    for (let channel = 0; channel < 3; channel++)
      table[cell * 3 + channel] = light[channel]! * tint[channel]! * ambient * AMBIENT_SHARE;
  }
  return table;
}

/** Adds to `out` a share of the light that a surface of this roughness sees along a direction of any length. */
export function ambientLight(
  environment: Environment,
  light: PosterLight,
  roughness: number,
): (direction: Float32Array, share: number, out: Float32Array) => void {
  const side = roughness ? (roughness < 0.5 ? 33 : 17) : 97;
  // Made at first use, since few products have every roughness.
  let table: Float32Array | undefined;

  return (direction, share, out) => {
    if (!share) return;
    table ??= lightTable(environment, light, roughness, side);
    const scale = 1 / (Math.abs(direction[0]!) + Math.abs(direction[1]!) + Math.abs(direction[2]!) || 1);
    const x = direction[0]! * scale;
    const z = direction[2]! * scale;
    const below = direction[1]! < 0;
    const column = ((below ? (1 - Math.abs(z)) * (x < 0 ? -1 : 1) : x) + 1) * (side - 1.001) * 0.5;
    const row = ((below ? (1 - Math.abs(x)) * (z < 0 ? -1 : 1) : z) + 1) * (side - 1.001) * 0.5;
    const across = column - (column | 0);
    for (let channel = 0; channel < 3; channel++) {
      const at = ((row | 0) * side + (column | 0)) * 3 + channel;
      const upper = table[at]! + (table[at + 3]! - table[at]!) * across;
      const lower = table[at + side * 3]! + (table[at + side * 3 + 3]! - table[at + side * 3]!) * across;
      out[channel]! += (upper + (lower - upper) * (row - (row | 0))) * share;
    }
  };
}
