import type rhino3dm from 'rhino3dm';
import type * as Rhino from 'rhino3dm';
import { toLinear, type Rgb } from '../../images/colour';

/** An open file, with the library whose classes and constants it uses. */
export interface RhinoFile {
  rhino: Awaited<ReturnType<typeof rhino3dm>>;
  file: Rhino.File3dm;
}

/** Rhino's colours are sRGB: in bytes, or from 0 to 1 in a physically based material. */
export function linear(colour: unknown, white = 255): Rgb {
  const { r, g, b } = colour as Record<'r' | 'g' | 'b', number>;
  return [r, g, b].map((value) => toLinear(value / white)) as Rgb;
}

/** In double precision, which the library's own `toFloatArray` loses. */
export const matrixOf = (transform: Rhino.Transform): number[] =>
  [0, 1, 2, 3].flatMap((column) => [0, 1, 2, 3].map((row) => transform[`m${row}${column}` as 'm00']));
