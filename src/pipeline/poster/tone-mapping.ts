// The stage's tone mappings, with three.js's constants. Each turns linear light into linear display colour, in place.
import { GLARE, GLARE_FADE, HIGHLIGHT, SHOULDER, VEIL } from '../../contracts/studio';
import { clamp } from '../images/colour';

/** By columns. */
const ACES_IN = [0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777];
const ACES_OUT = [1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602];
const TO_REC2020 = [0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.088, 0.0433, 0.0113, 0.8956];
const FROM_REC2020 = [1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187];
const AGX_IN = [0.85663, 0.13732, 0.1119, 0.09512, 0.76124, 0.0768, 0.04825, 0.10144, 0.8113];
const AGX_OUT = [1.1271, -0.14133, -0.14133, -0.11061, 1.15782, -0.11061, -0.01649, -0.01649, 1.25194];

function transform(light: Float32Array, matrix: number[]): void {
  const red = light[0]!;
  const green = light[1]!;
  const blue = light[2]!;
  for (let row = 0; row < 3; row++)
    light[row] = matrix[row]! * red + matrix[3 + row]! * green + matrix[6 + row]! * blue;
}

function curve(light: Float32Array, through: (value: number) => number): void {
  for (let channel = 0; channel < 3; channel++) light[channel] = through(light[channel]!);
}

/** How much of a reflection is the veil, which `neutral` gives the surface's own colour. */
export function veilOf(reflection: number): number {
  const share = clamp((reflection - VEIL) / (HIGHLIGHT - VEIL));
  return reflection * (1 - share * share * (3 - 2 * share));
}

/** As in `stage/neutral-tone-mapping.ts`. */
function neutral(light: Float32Array): void {
  const peak = Math.max(light[0]!, light[1]!, light[2]!);
  if (peak <= SHOULDER) return;
  const compressed = 1 - ((1 - SHOULDER) * (1 - SHOULDER)) / (peak + 1 - 2 * SHOULDER);
  const kept = 1 / (GLARE_FADE * Math.max(0, peak - GLARE) + 1);
  for (let channel = 0; channel < 3; channel++) light[channel] = compressed * (1 + (light[channel]! / peak - 1) * kept);
}

/** Khronos PBR Neutral. */
function khronos(light: Float32Array): void {
  const least = Math.min(light[0]!, light[1]!, light[2]!);
  const offset = least < 0.08 ? least - 6.25 * least * least : 0.04;
  const peak = Math.max(light[0]!, light[1]!, light[2]!) - offset;
  const compressed = peak < 0.76 ? peak : 1 - 0.0576 / (peak - 0.52);
  const whitening = 1 - 1 / (0.15 * (peak - compressed) + 1);
  for (let channel = 0; channel < 3; channel++) {
    const value = (light[channel]! - offset) * (peak ? compressed / peak : 0);
    light[channel] = value + (compressed - value) * whitening;
  }
}

function aces(light: Float32Array): void {
  transform(light, ACES_IN);
  curve(light, (value) => {
    const x = value / 0.6;
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
  });
  transform(light, ACES_OUT);
  curve(light, clamp);
}

function agx(light: Float32Array): void {
  transform(light, TO_REC2020);
  transform(light, AGX_IN);
  curve(light, (value) => {
    const x = clamp((Math.log2(Math.max(value, 1e-10)) + 12.47393) / 16.5);
    return (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
  });
  transform(light, AGX_OUT);
  curve(light, (value) => Math.max(0, value) ** 2.2);
  transform(light, FROM_REC2020);
  curve(light, clamp);
}

export const TONE_MAPPINGS = {
  neutral,
  khronos,
  aces,
  agx,
  linear: (light: Float32Array): void => curve(light, clamp),
};
