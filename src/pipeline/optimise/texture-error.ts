import type { Pixels } from '../images/pixels';
import { isColour } from './texture-usage';

const BLOCK = 8;
/** SSIM's constant: below about this variance, a surface counts as smooth. */
const SMOOTH = 58.5;
/** How much red, green and blue each add to brightness, with a little more for blue so that hue counts too. */
const LUMA = [0.3, 0.55, 0.15];

/**
 * About one minus the SSIM of two images as they would show: each block's error against its own contrast, which hides
 * errors. So lost grain on a nearly even surface counts for much, and noise in a busy one for little.
 */
export function visibleError(original: Pixels, copy: Pixels, gains: readonly number[]): number {
  const { data: a, width, height } = original;
  const { data: b } = copy;
  const inColour = isColour(gains);
  let total = 0;
  let blocks = 0;
  for (let top = 0; top < height; top += BLOCK) {
    for (let left = 0; left < width; left += BLOCK, blocks++) {
      const right = Math.min(width, left + BLOCK);
      const bottom = Math.min(height, top + BLOCK);
      const count = (right - left) * (bottom - top);
      let error = 0;
      let contrast = 0;
      for (let channel = 0; channel < 4; channel++) {
        const weight = gains[channel]! ** 2 * (inColour ? (LUMA[channel] ?? 1) : 0.5);
        if (!weight) continue;
        let sum = 0;
        let squares = 0;
        let errors = 0;
        for (let y = top; y < bottom; y++) {
          for (let at = (y * width + left) * 4 + channel; at < (y * width + right) * 4; at += 4) {
            sum += a[at]!;
            squares += a[at]! * a[at]!;
            errors += (a[at]! - b[at]!) * (a[at]! - b[at]!);
          }
        }
        error += (weight * errors) / count;
        contrast += weight * (squares / count - (sum / count) ** 2);
      }
      total += Math.min(1, error / (2 * contrast + SMOOTH));
    }
  }
  return total / blocks;
}
