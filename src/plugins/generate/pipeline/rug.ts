import type { Size } from '../contract/dimensions';
import type { Options } from '../contract/generation';
import type { Note } from '../contract/notes';
import { LINEAR_OF_BYTE } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { assemble, type GeneratedModel } from './assemble';
import { cutOut, type CutOut } from './cut-out';
import { cover, orientationDiffers } from './fit';
import { ellipse, fitted, rectangle, type Point } from './polygon';
import { distances, face, sweep, tiled, type Profile } from './solids';
import { hessian, photoTexture, pileNormals, yarn, yarnNormals } from './textures';

const THICKNESS = 0.01;
const BINDING_WIDTH = 0.009;
const CORNER_RADIUS = 0.012;
const YARN_TILE = 0.028;
const HESSIAN_TILE = 0.06;
const PILE_SIDE = 1024;
/** Column-major. The face turns upwards, and the top of the photo lies furthest back. */
const ON_THE_FLOOR = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];

/** A cord over the edge, which the pile meets just under its crest. In shares of its width and of the thickness. */
const BINDING: Profile = [
  [0.3, 0],
  [0, 0.25],
  [0, 0.65],
  [0.14, 0.9],
  [0.42, 1],
  [0.74, 0.98],
  [1, 0.86],
];

function outlineFor(cut: CutOut, wanted: Options['shape'], sides: Point, turned: boolean): Point[] {
  const shape = wanted === 'auto' || wanted === 'irregular' ? cut.shape : wanted;
  if (shape === 'rectangle' || shape === 'runner')
    return rectangle(sides, Math.min(CORNER_RADIUS, Math.min(...sides) / 4));
  if (shape !== 'irregular') return ellipse(sides);
  // A photo's y runs downwards.
  return fitted(cut.outline.map(([x, y]): Point => (turned ? [-y, -x] : [x, -y])).toReversed(), sides);
}

/** The rug in each size. A third side of a size is its thickness. */
export async function rugs(
  photo: Pixels,
  sizes: Size[],
  options: Options,
  textureSide: number,
): Promise<GeneratedModel[]> {
  const proportions = sizes.map(({ width, length }) => Math.max(width / length, length / width));
  const cut = await cutOut(photo, options, proportions);
  const picture: Point = [cut.pixels.width, cut.pixels.height];
  const [colours, pile, thread, winding, backing] = await Promise.all([
    photoTexture(cut.pixels, textureSide),
    pileNormals(picture, Math.min(PILE_SIDE, Math.max(...picture) * 2)),
    yarn(),
    yarnNormals(),
    hessian(),
  ]);
  const expected = options.background === 'remove' || options.shape === 'irregular';
  const kept: Note[] = expected && !cut.removed ? [{ about: 'backgroundKept', size: '' }] : [];

  return sizes.map((size) => {
    const { width, length, height: thickness = THICKNESS, shape = options.shape } = size;
    const sides: Point = [width, length];
    const turned = orientationDiffers(picture, sides);
    const { uvAt, notes } = cover(picture, sides, size, turned);
    const outline = outlineFor(cut, shape, sides, turned);
    const profile = BINDING.map(([inside, up]): Point => [inside * BINDING_WIDTH, up * thickness]);
    const girth = distances(profile).at(-1)!;
    const document = assemble(
      [
        {
          name: 'Pile',
          surfaces: [face(outline, profile.at(-1)!, 'front', ({ point }) => uvAt(point))],
          picture: colours,
          normals: pile,
          roughness: 1,
          edges: 'clamp',
        },
        {
          name: 'Binding',
          surfaces: [sweep(outline, profile, ({ along, across }) => [along / YARN_TILE, across / girth])],
          colour: cut.edge.map((byte) => LINEAR_OF_BYTE[byte]!),
          picture: thread,
          normals: winding,
          roughness: 0.95,
        },
        {
          name: 'Backing',
          surfaces: [face(outline, profile[0]!, 'back', tiled(HESSIAN_TILE))],
          picture: backing,
          roughness: 1,
        },
      ],
      ON_THE_FLOOR,
    );
    return { document, notes: [...kept, ...notes] };
  });
}
