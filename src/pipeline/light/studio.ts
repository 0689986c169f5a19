import type { Vector } from '../../contracts/facts';
import { clamp } from '../images/colour';
import { paint, type Panorama } from './panorama';

/** Where it is and half of its size, in degrees, and its brightness. Azimuth 0 is in front of the product. */
interface Softbox {
  azimuth: number;
  elevation: number;
  width: number;
  height: number;
  light: number;
}

interface Studio {
  softboxes: Softbox[];
  floor: number;
  walls: number;
  /** Broad, soft light from in front and from behind. */
  fill: number;
}

/**
 * With the key light it gives a floor and a wall one unit of light, so that both show their own colours. The sides
 * get less, which shows shape. No softbox is where a print on the wall would mirror it.
 */
const PLINTH_STUDIO: Studio = {
  softboxes: [
    { azimuth: -35, elevation: 48, width: 14, height: 11, light: 5.6 },
    { azimuth: 100, elevation: 18, width: 7, height: 20, light: 3.5 },
    { azimuth: 155, elevation: 28, width: 13, height: 11, light: 4 },
    { azimuth: -115, elevation: 18, width: 7, height: 20, light: 3.5 },
  ],
  floor: 0.3,
  walls: 0.34,
  fill: 0.95,
};

export const BRIGHT_STUDIO: Studio = {
  softboxes: [
    { azimuth: -35, elevation: 32, width: 17, height: 17, light: 6.5 },
    { azimuth: 60, elevation: 18, width: 11, height: 22, light: 4.2 },
    { azimuth: 155, elevation: 28, width: 17, height: 15, light: 5.2 },
    { azimuth: -115, elevation: 18, width: 10, height: 22, light: 4.2 },
    { azimuth: 0, elevation: 89, width: 16, height: 16, light: 3.5 },
  ],
  floor: 0.34,
  walls: 0.62,
  fill: 0,
};

const EDGE = 0.06;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const ease = (value: number): number => clamp(value) ** 2 * (3 - 2 * clamp(value));

function brightness({ softboxes, floor, walls, fill }: Studio, [x, y, z]: Vector): number {
  let light = floor + (walls - floor) * ease(y * 1.6 + 0.6) + fill * z * z;
  for (const box of softboxes) {
    const turn = radians(box.azimuth);
    const tilt = radians(box.elevation);
    const towards = x * Math.sin(turn) + z * Math.cos(turn);
    const depth = towards * Math.cos(tilt) + y * Math.sin(tilt);
    if (depth <= 0) continue;
    const inside = (offset: number, half: number): number =>
      ease((Math.tan(radians(half)) - Math.abs(offset / depth)) / EDGE + 0.5);
    light +=
      box.light *
      inside(x * Math.cos(turn) - z * Math.sin(turn), box.width) *
      inside(y * Math.cos(tilt) - towards * Math.sin(tilt), box.height);
  }
  return light;
}

/** A studio's light, which is colourless. */
export function studioPanorama(width: number, studio = PLINTH_STUDIO): Panorama {
  return paint(width, (direction) => Array<number>(3).fill(brightness(studio, direction)));
}
