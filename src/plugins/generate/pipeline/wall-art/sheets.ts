// Wall art without a frame: a stretched canvas, and a poster.
import { linearOfHex } from '../../../../pipeline/images/colour';
import type { Finish, Piece } from '../assemble';
import { rectangle, type Point } from '../polygon';
import { face, sweep, tiled, type Profile, type UvOf } from '../solids';
import type { Image } from '../textures';

export const PLAIN = tiled(1);

export const painted = (hex: string, roughness: number, metal = false): Finish => ({
  colour: linearOfHex(hex),
  roughness,
  metal,
});

/** One size of the product, with its back against the wall. */
export interface Sheet {
  sides: Point;
  depth: number;
  print: Image;
  /** From the middle of the picture. */
  uvAt(point: Point): Point;
}

/** The picture is whole on the front, and mirrored round the edges. */
export function canvas({ sides, depth, print, uvAt }: Sheet, normals: Image): Piece[] {
  const outline = rectangle(sides);
  const radius = Math.min(0.003, depth / 3);
  const profile: Profile = [
    [radius, 0],
    [0, radius],
    [0, depth - radius],
    [radius * 0.3, depth - radius * 0.3],
    [radius, depth],
  ];
  const wrapped: UvOf = ({ point, z, inward }) => {
    const back = Math.max(0, depth - radius - z);
    return uvAt([point[0] + inward[0] * back, point[1] + inward[1] * back]);
  };
  const bar = Math.min(0.04, Math.min(...sides) / 5);
  const stretcher: Profile = [[bar, depth * 0.85], [bar, 0], profile[0]!];
  return [
    {
      name: 'Canvas',
      surfaces: [face(outline, profile.at(-1)!, 'front', wrapped), sweep(outline, profile, wrapped)],
      picture: print,
      normals,
      roughness: 0.75,
      edges: 'clamp',
    },
    { name: 'Stretcher', surfaces: [sweep(outline, stretcher, PLAIN)], ...painted('d9bf94', 0.8) },
    { name: 'Back', surfaces: [face(outline, stretcher[0]!, 'back', PLAIN)], ...painted('ddd5c4', 1) },
  ];
}

export function poster({ sides, depth, print, uvAt }: Sheet): Piece[] {
  const outline = rectangle(sides);
  return [
    {
      name: 'Print',
      surfaces: [face(outline, [0, depth], 'front', ({ point }) => uvAt(point))],
      picture: print,
      roughness: 0.55,
      edges: 'clamp',
    },
    {
      name: 'Paper',
      surfaces: [
        sweep(
          outline,
          [
            [0, 0],
            [0, depth],
          ],
          PLAIN,
        ),
        face(outline, [0, 0], 'back', PLAIN),
      ],
      ...painted('efeee9', 0.9),
    },
  ];
}
