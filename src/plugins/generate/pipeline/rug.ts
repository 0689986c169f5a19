import { formatSize, type Size } from '../contract/dimensions';
import type { Options } from '../contract/generation';
import type { Note } from '../contract/notes';
import type { Triangles } from '../../../pipeline/geometry/triangles';
import { LINEAR_OF_BYTE } from '../../../pipeline/images/colour';
import type { Pixels } from '../../../pipeline/images/pixels';
import { assemble, type GeneratedModel, type Piece } from './assemble';
import { cutOut, type CutOut } from './cut-out';
import { designOf, type Design } from './design';
import { coarseNotes, orientationDiffers } from './fit';
import type { Fringe } from './fringes';
import { changeOf, layOut, type Layout } from './layout';
import { patches, ringed } from './pile';
import { ellipse, fitted, inset, rectangle, type Point } from './polygon';
import { placeOn } from './sides';
import { distances, face, ribbon, sweep, tiled, type Profile, type UvOf } from './solids';
import { range } from './statistics';
import { fringeTexture, hessian, photoTexture, pileNormals, yarn, yarnNormals } from './textures';

const THICKNESS = 0.01;
const BINDING_WIDTH = 0.009;
const CORNER_RADIUS = 0.012;
const YARN_TILE = 0.028;
const HESSIAN_TILE = 0.06;
const PILE_SIDE = 1024;
/** The height of a fringe at the body and at its tips, in shares of the thickness. */
const FRINGE_HEIGHT = { root: 0.6, tips: 0.15 };
const FRINGE_STEPS = 32;
/** A size is in doubt when its proportions and the look of its pattern both change by more than these factors. */
const DOUBTFUL = { change: 1.35, distortion: 1.25 };
/** Past this factor, as from a room's rug to a runner, the real one is designed anew, however well the pattern repeats. */
const ANOTHER_DESIGN = 2;
/** What a rectangle loses to the ellipse within it. */
const CORNERS_PERCENT = Math.round(100 * (1 - Math.PI / 4));
/** Column-major. The face turns upwards, and the top of the photo lies furthest back, or to the right. */
const ON_THE_FLOOR = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
const TURNED_ON_THE_FLOOR = [0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1];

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

/** One size, the way that the photo lies. */
interface Plan {
  sides: Point;
  thickness: number;
  shape: CutOut['shape'];
  /** Whether a rectangle in the photo becomes an ellipse. */
  rounded: boolean;
  design: Design;
  layout: Layout;
  fringes: Fringe[];
}

function shapeFor(cut: CutOut, wanted: Options['shape']): CutOut['shape'] {
  if (wanted === 'auto' || wanted === 'irregular') return cut.shape;
  return wanted === 'round' || wanted === 'oval' ? 'ellipse' : 'rectangle';
}

function outlineFor(cut: CutOut, { shape, sides, fringes }: Plan): Point[] {
  if (shape === 'ellipse') return ellipse(sides);
  if (shape === 'rectangle')
    return rectangle(sides, fringes.length ? 0 : Math.min(CORNER_RADIUS, Math.min(...sides) / 4));
  // A photo's y runs downwards.
  return fitted(cut.outline.map(([x, y]): Point => [x, -y]).toReversed(), sides);
}

function bodyOf(cut: CutOut, plan: Plan): Record<'pile' | 'binding' | 'backing', Triangles[]> {
  const { sides, thickness, shape, rounded, design, layout, fringes } = plan;
  const outline = outlineFor(cut, plan);
  // An outline runs anticlockwise from the top, and a fringe's side counts clockwise.
  const isBound = (side: number): boolean =>
    fringes.every((fringe) => shape === 'rectangle' && fringe.side !== (4 - side) % 4);
  const hasBinding = outline.some((_, side) => isBound(side));
  const profile = BINDING.map(([inside, up]): Point => [inside * BINDING_WIDTH, up * thickness]);
  const girth = distances(profile).at(-1)!;
  const [hidden, height] = hasBinding ? profile.at(-1)! : [0, thickness];
  const top = inset(outline, hidden, isBound);
  const stretched: UvOf = ({ point }) => [0.5 + point[0] / sides[0], 0.5 - point[1] / sides[1]];
  const pile =
    shape === 'irregular'
      ? [face(top, [0, height], 'front', stretched)]
      : shape === 'rectangle' || (rounded && !design.bordered)
        ? patches(top, height, sides, layout)
        : ringed(sides, [hidden, height], layout, rounded);
  const end: Profile = [
    [0, 0],
    [0, height],
  ];
  const wound: UvOf = ({ along, across }) => [along / YARN_TILE, across / girth];
  return {
    pile: fringes.length ? [...pile, sweep(outline, end, stretched, 'soft', (side) => !isBound(side))] : pile,
    binding: hasBinding ? [sweep(outline, profile, wound, 'soft', isBound)] : [],
    backing: [face(inset(outline, profile[0]![0], isBound), [0, 0], 'back', tiled(HESSIAN_TILE))],
  };
}

/** `rows` are where it lies in the texture. */
function fringeSurface({ side, reach, along }: Fringe, rows: Point, plan: Plan, metresPerPixel: number): Triangles {
  const round = plan.shape === 'ellipse';
  const body = { centre: [0, 0] as Point, size: plan.sides, round };
  const [from, to] = round ? [0, 1] : along;
  const steps = round ? FRINGE_STEPS : 1;
  const line = (out: number, up: number, v: number) =>
    range(0, steps + 1).map((step) => {
      const u = 1 - step / steps;
      const [x, y] = placeOn(body, side, from + (to - from) * u, out);
      return { point: [x, -y] as Point, z: up * plan.thickness, uv: [u, v] as Point };
    });
  return ribbon(line(reach * metresPerPixel, FRINGE_HEIGHT.tips, rows[0]), line(0, FRINGE_HEIGHT.root, rows[1]));
}

function sizeNotes({ sides, shape, rounded, layout }: Plan, picture: Point, size: Size): Note[] {
  const change = changeOf(picture, sides);
  const distortion = shape === 'irregular' ? change : layout.distortion;
  const notes = coarseNotes(picture, layout.pictureSize[0] / picture[0], size);
  if (rounded) notes.push({ about: 'cropped', size: formatSize(size), percent: CORNERS_PERCENT });
  if (change > ANOTHER_DESIGN || (change > DOUBTFUL.change && distortion > DOUBTFUL.distortion))
    notes.push({ about: 'proportions', size: formatSize(size), percent: Math.round((change - 1) * 100) });
  return notes;
}

function photoNotes({ removed, paleBorder, slanted, ragged }: CutOut, { background }: Options): Note[] {
  if (!removed && background !== 'keep') return [{ about: 'backgroundKept', size: '' }];
  if (slanted) return [{ about: 'slanted', size: '' }];
  if (paleBorder) return [{ about: 'paleBorder', size: '' }];
  return ragged ? [{ about: 'ragged', size: '' }] : [];
}

/** The rug in each size, which is that of its body: fringes lie beyond it. A third side of a size is its thickness. */
export async function rugs(
  photo: Pixels,
  sizes: Size[],
  options: Options,
  textureSide: number,
): Promise<GeneratedModel[]> {
  const proportions = sizes.map(({ width, length }) => Math.max(width / length, length / width));
  const cut = await cutOut(photo, options, proportions);
  const picture: Point = [cut.pixels.width, cut.pixels.height];
  const strips = cut.fringes.map(({ pixels }) => pixels);
  const shapes = sizes.map(({ shape = options.shape }) => shapeFor(cut, shape));
  const [colours, pile, thread, winding, backing, strands, straight, curved] = await Promise.all([
    photoTexture(cut.pixels, textureSide),
    pileNormals(picture, Math.min(PILE_SIDE, Math.max(...picture) * 2)),
    yarn(),
    yarnNormals(),
    hessian(),
    strips.length ? fringeTexture(strips, textureSide) : undefined,
    designOf(cut.pixels, false),
    shapes.includes('ellipse') ? designOf(cut.pixels, true) : undefined,
  ]);
  // A photo that was not cut out may be that of a round rug, unless it shows a straight border.
  const isRectangle = cut.shape === 'rectangle' && (cut.removed || straight.bordered);

  return sizes.map((size, at) => {
    const { width, length, height: thickness = THICKNESS } = size;
    const turned = orientationDiffers(picture, [width, length]);
    const sides: Point = turned ? [length, width] : [width, length];
    const shape = shapes[at]!;
    const rounded = shape === 'ellipse' && isRectangle;
    const design = shape === 'ellipse' && !rounded ? curved! : straight;
    const layout = layOut(design, sides, shape === 'rectangle' || rounded);
    const plan = { sides, thickness, shape, rounded, design, layout, fringes: cut.fringes };
    const body = bodyOf(cut, plan);
    const metresPerPixel = layout.pictureSize[0] / picture[0];
    const pieces: Piece[] = [
      { name: 'Pile', surfaces: body.pile, picture: colours, normals: pile, roughness: 1, edges: 'clamp' },
      {
        name: 'Binding',
        surfaces: body.binding,
        colour: cut.edge.map((byte) => LINEAR_OF_BYTE[byte]!),
        picture: thread,
        normals: winding,
        roughness: 0.95,
      },
      { name: 'Backing', surfaces: body.backing, picture: backing, roughness: 1 },
      {
        name: 'Fringe',
        surfaces: cut.fringes.map((fringe, strip) =>
          fringeSurface(fringe, strands!.rows[strip]!, plan, metresPerPixel),
        ),
        picture: strands?.image,
        roughness: 1,
        edges: 'clamp',
        overhang: true,
      },
    ];
    const document = assemble(
      pieces.filter(({ surfaces }) => surfaces.length),
      turned ? TURNED_ON_THE_FLOOR : ON_THE_FLOOR,
    );
    return { document, notes: [...photoNotes(cut, options), ...sizeNotes(plan, picture, size)] };
  });
}
