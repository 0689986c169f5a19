import { formatSize, type Size } from '../contract/dimensions';
import type { Options } from '../contract/generation';
import type { Note } from '../contract/notes';
import { clamp, linearOfHex } from '../../../pipeline/images/colour';
import { imageOf, isOpaque, rawPixels, type Pixels } from '../../../pipeline/images/pixels';
import { assemble, type Finish, type GeneratedModel, type Piece } from './assemble';
import { cover, orientationDiffers, type Fit } from './fit';
import { rectangle, type Point } from './polygon';
import { face, sweep, tiled, type Profile, type UvOf } from './solids';
import { canvasNormals, matBoard, oak, photoTexture, walnut, type Image } from './textures';

const DEPTHS = { canvas: 0.03, framed: 0.025, poster: 0.001 };
const WEAVE_SIDE = 1024;
/** In metres, along the grain and across it. */
const WOOD_TILE: Point = [0.5, 0.09];
/** A mat's margins may differ by this factor, so that the picture need not be cropped. */
const UNEVEN_MAT = 1.7;
/** How far the frame shades the mat. */
const SHADE_WIDTH = 0.014;
const PLAIN = tiled(1);

const painted = (hex: string, roughness: number, metal = false): Finish => ({
  colour: linearOfHex(hex),
  roughness,
  metal,
});

const FRAMES: Record<Options['frame'], () => Finish | Promise<Finish>> = {
  photo: () => painted('1f1f21', 0.45),
  black: () => painted('1f1f21', 0.45),
  white: () => painted('ecebe7', 0.45),
  oak: async () => ({ picture: await oak(), roughness: 0.6 }),
  walnut: async () => ({ picture: await walnut(), roughness: 0.5 }),
  gold: () => painted('dcb66b', 0.35, true),
  silver: () => painted('cfd1d4', 0.35, true),
};

/** One size of the product, with its back against the wall. */
interface Sheet {
  sides: Point;
  depth: number;
  picture: Point;
  print: Image;
  /** Fits the picture to an area. */
  fit(area: Point): Fit['uvAt'];
}

/** The picture is whole on the front, and mirrored round the edges. */
function canvas({ sides, depth, print, fit }: Sheet, normals: Image): Piece[] {
  const outline = rectangle(sides);
  const uvAt = fit(sides);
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

/** The mat's opening: as large, and as close to the picture's proportions, as the margins allow. */
function matWindow(opening: Point, picture: Point): Point {
  const margin = clamp(Math.min(...opening) * 0.11, 0.005, 0.09);
  const [most, least] = [margin, margin * UNEVEN_MAT].map((each) => opening.map((side) => side - 2 * each)) as [
    Point,
    Point,
  ];
  const scale = Math.min(most[0] / picture[0], most[1] / picture[1]);
  return [Math.max(least[0], picture[0] * scale), Math.max(least[1], picture[1] * scale)];
}

function framed({ sides, depth, picture, print, fit }: Sheet, finish: Finish, mat?: Image): Piece[] {
  const outline = rectangle(sides);
  const width = Math.min(clamp(Math.min(...sides) * 0.04, 0.014, 0.03), Math.min(...sides) / 6);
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
  const opening: Point = [sides[0] - 2 * width, sides[1] - 2 * width];
  const window = mat ? matWindow(opening, picture) : opening;
  const cutOut = rectangle(window);
  const uvAt = fit(window);
  const bevel = matAt - printAt;
  const shaded: Point = [
    width + Math.min(SHADE_WIDTH, (opening[0] - window[0]) / 4, (opening[1] - window[1]) / 4),
    matAt,
  ];
  const matPieces = (board: Image): Piece[] => [
    {
      name: 'Mat',
      surfaces: [
        sweep(outline, [[width, matAt], shaded], ({ across }) => [0.5, Math.sign(across)]),
        face(outline, shaded, 'front', () => [0.5, 1], rectangle([window[0] + 2 * bevel, window[1] + 2 * bevel])),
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
      surfaces: [face(cutOut, [0, printAt], 'front', ({ point }) => uvAt(point))],
      picture: print,
      roughness: 0.4,
      edges: 'clamp',
    },
    {
      name: 'Frame',
      surfaces: [
        sweep(outline, moulding, ({ along, across }) => [along / WOOD_TILE[0], across / WOOD_TILE[1]], 'sharp'),
      ],
      ...finish,
    },
    ...(mat ? matPieces(mat) : []),
    { name: 'Back', surfaces: [face(outline, moulding[0]!, 'back', PLAIN)], ...painted('8f7354', 0.9) },
  ];
}

function poster({ sides, depth, print, fit }: Sheet): Piece[] {
  const outline = rectangle(sides);
  const uvAt = fit(sides);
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

/** Trims a transparent margin, and flattens any other transparency onto white. */
async function onPaper(photo: Pixels): Promise<Pixels> {
  if (isOpaque(photo)) return photo;
  const trimmed = await rawPixels(imageOf(photo).trim({ background: '#0000' }));
  // Only a picture that fills its box had a margin. A drawing on a transparent background keeps the space around it.
  const solid = (await imageOf(trimmed).stats()).channels[3]!.mean > 250;
  return rawPixels(imageOf(solid ? trimmed : photo).flatten({ background: '#fff' }));
}

/** The wall art in each size, which is that of the whole product, frame included. The least of three sides is its depth. */
export async function wallArt(
  photo: Pixels,
  sizes: Size[],
  options: Options,
  textureSide: number,
): Promise<GeneratedModel[]> {
  const { style, frame, mat, orientation } = options;
  const pixels = await onPaper(photo);
  const picture: Point = [pixels.width, pixels.height];
  const print = await photoTexture(pixels, textureSide);
  const weave = style === 'canvas' && (await canvasNormals(picture, Math.min(WEAVE_SIDE, Math.max(...picture) * 2)));
  const finish = style === 'framed' && (await FRAMES[frame]());
  const board = finish && mat ? await matBoard() : undefined;

  return sizes.map((size) => {
    const [depth, upwards] = size.height
      ? ([size.length, size.height].toSorted((a, b) => a - b) as Point)
      : [DEPTHS[style], size.length];
    const swapped = orientation === 'photo' && orientationDiffers(picture, [size.width, upwards]);
    const sides: Point = swapped ? [upwards, size.width] : [size.width, upwards];
    const notes: Note[] = swapped ? [{ about: 'hungSideways', size: formatSize(size) }] : [];
    const fit = (area: Point): Fit['uvAt'] => {
      const covered = cover(picture, area, size);
      notes.push(...covered.notes);
      return covered.uvAt;
    };
    const sheet = { sides, depth, picture, print, fit };
    const pieces = weave ? canvas(sheet, weave) : finish ? framed(sheet, finish, board) : poster(sheet);
    return { document: assemble(pieces, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, sides[1] / 2, 0, 1]), notes };
  });
}
