import type { Vector } from '../../contracts/facts';
import { clamp } from '../images/colour';
import { paint, type Panorama } from './panorama';

/** Where each softbox is and half of its size, in degrees, and its brightness. Azimuth 0 is in front of the product. */
const SOFTBOXES = [
  { azimuth: -35, elevation: 32, width: 17, height: 17, light: 6.5 },
  { azimuth: 60, elevation: 18, width: 11, height: 22, light: 4.2 },
  { azimuth: 155, elevation: 28, width: 17, height: 15, light: 5.2 },
  { azimuth: -115, elevation: 18, width: 10, height: 22, light: 4.2 },
  { azimuth: 0, elevation: 89, width: 16, height: 16, light: 3.5 },
];
const FLOOR = 0.34;
const WALLS = 0.62;
const EDGE = 0.06;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const ease = (value: number): number => clamp(value) ** 2 * (3 - 2 * clamp(value));

function brightness([x, y, z]: Vector): number {
  let light = FLOOR + (WALLS - FLOOR) * ease(y * 1.6 + 0.6);
  for (const box of SOFTBOXES) {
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

/** The Plinth studio: colourless, and about one unit of light from every side, so that a product shows its own colours. */
export function studioPanorama(width: number): Panorama {
  return paint(width, (direction) => Array<number>(3).fill(brightness(direction)));
}
