// A moulding, a mat and the print behind them.
import type { FRAMES } from '../../contract/generation';
import { clamp } from '../../../../pipeline/images/colour';
import type { Finish, Piece } from '../assemble';
import { rectangle, type Point } from '../polygon';
import { face, sweep, type Profile, type UvOf } from '../solids';
import { matBoard, oak, walnut, type Image } from '../textures';
import { painted, PLAIN, type Sheet } from './sheets';

/** In metres: the moulding's width, and the part of the print that shows. */
export interface Framing {
  width: number;
  window: Point;
  centre: Point;
}

interface Look {
  finish: Finish;
  uvOf(sides: Point, width: number): UvOf;
  mat?: Image;
}

export interface Frame extends Look {
  framingOf(sides: Point): Framing;
}

/** In metres, along the grain and across it. */
const WOOD_TILE: Point = [0.5, 0.09];
/** How far the frame shades the mat. */
const SHADE_WIDTH = 0.014;

const FINISHES: Record<(typeof FRAMES)[number], () => Finish | Promise<Finish>> = {
  black: () => painted('1f1f21', 0.45),
  white: () => painted('ecebe7', 0.45),
  oak: async () => ({ picture: await oak(), roughness: 0.6 }),
  walnut: async () => ({ picture: await walnut(), roughness: 0.5 }),
  gold: () => painted('dcb66b', 0.35, true),
  silver: () => painted('cfd1d4', 0.35, true),
};

export const openingOf = ([across, up]: Point, width: number): Point => [across - 2 * width, up - 2 * width];

/** One of Plinth's own frames. Its mat takes up the difference, so that the whole `picture` shows. */
export async function namedFrame(name: keyof typeof FINISHES, picture: Point, hasMat: boolean): Promise<Frame> {
  return {
    finish: await FINISHES[name](),
    uvOf:
      () =>
      ({ along, across }) => [along / WOOD_TILE[0], across / WOOD_TILE[1]],
    mat: hasMat ? await matBoard() : undefined,
    framingOf(sides) {
      const width = Math.min(clamp(Math.min(...sides) * 0.04, 0.014, 0.03), Math.min(...sides) / 6);
      const opening = openingOf(sides, width);
      const room = openingOf(opening, clamp(Math.min(...opening) * 0.11, 0.005, 0.09));
      const scale = Math.min(room[0] / picture[0], room[1] / picture[1]);
      return { width, window: hasMat ? [picture[0] * scale, picture[1] * scale] : opening, centre: [0, 0] };
    },
  };
}

export function framed({ sides, depth, print, uvAt }: Sheet, framing: Framing, { finish, uvOf, mat }: Look): Piece[] {
  const outline = rectangle(sides);
  const { width, window, centre } = framing;
  const ease = Math.min(0.0012, depth / 10);
  const matAt = depth * 0.66;
  const printAt = mat ? matAt - Math.min(0.002, depth / 10, Math.min(...sides) / 50) : matAt;
  // Each edge has a narrow chamfer, which catches the light as a real frame's edge does.
  const moulding: Profile = [
    [width, depth * 0.15],
    [width, 0],
    [0, 0],
    [0, depth - ease],
    [ease, depth],
    [width - ease, depth],
    [width, depth - ease],
    [width, matAt],
  ];
  const opening = openingOf(sides, width);
  const placed = (size: Point): Point[] => rectangle(size).map(([x, y]) => [x + centre[0], y + centre[1]]);
  const cutOut = placed(window);
  const bevel = matAt - printAt;
  const narrowest = Math.min(...opening.map((side, axis) => (side - window[axis]!) / 2 - Math.abs(centre[axis]!)));
  const shaded: Point = [width + Math.min(SHADE_WIDTH, narrowest / 2), matAt];
  const matPieces = (board: Image): Piece[] => [
    {
      name: 'Mat',
      surfaces: [
        sweep(outline, [[width, matAt], shaded], ({ across }) => [0.5, Math.sign(across)]),
        face(outline, shaded, 'front', () => [0.5, 1], placed([window[0] + 2 * bevel, window[1] + 2 * bevel])),
      ],
      picture: board,
      roughness: 0.95,
      edges: 'clamp',
    },
    {
      name: 'Mat bevel',
      surfaces: [
        sweep(
          cutOut,
          [
            [-bevel, matAt],
            [0, printAt],
          ],
          PLAIN,
        ),
      ],
      ...painted('d0ccc1', 0.95),
    },
  ];
  return [
    {
      name: 'Print',
      surfaces: [face(cutOut, [0, printAt], 'front', ({ point: [x, y] }) => uvAt([x - centre[0], y - centre[1]]))],
      picture: print,
      roughness: 0.4,
      edges: 'clamp',
    },
    {
      name: 'Frame',
      surfaces: [sweep(outline, moulding, uvOf(sides, width), 'sharp')],
      ...finish,
    },
    ...(mat ? matPieces(mat) : []),
    { name: 'Back', surfaces: [face(outline, moulding[0]!, 'back', PLAIN)], ...painted('8f7354', 0.9) },
  ];
}
