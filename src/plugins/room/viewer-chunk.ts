// The room as plain numbers. It is fetched when a shopper asks for it, and so may not include three.js.
import type { Vector } from '../../contracts/facts';
import type { Units } from '../../stage';
import { humanFigure } from '../../stage/figure';
import { placed } from '../../stage/solids';
import { FOV, frame, outlineOf } from './scene/framing';
import { FIGURE_HEIGHT, layOut, SOFA, type Layout } from './scene/layout';
import { face, join, paint, shade, type Painted } from './scene/paint';
import { sofa } from './scene/sofa';

const COLOURS = {
  floor: [0.7, 0.68, 0.64],
  edge: [0.52, 0.5, 0.47],
  wall: [0.81, 0.8, 0.77],
  sofa: [0.66, 0.66, 0.66],
  figure: [0.42, 0.45, 0.5],
} satisfies Record<string, Vector>;
const FLOOR_THICKNESS = 0.04;
const INCH = 0.0254;

export interface RoomModel extends Layout {
  /** The floor and the wall, which are drawn first and hide nothing. */
  backdrop: Painted;
  furniture: Painted;
  shadows: Painted;
  fov: number;
  frame(aspect: number): ReturnType<typeof frame>;
}

function backdropOf({ room: { min, max }, wall }: Layout): Painted {
  const corners: [Vector, Vector, Vector, Vector] = [
    [min[0], 0, min[2]],
    [min[0], 0, max[2]],
    [max[0], 0, max[2]],
    [max[0], 0, min[2]],
  ];
  const at = ([x, , z]: Vector, y: number): Vector => [x, y, z];
  const upright = (left: Vector, right: Vector, bottom: number, top: number, colour: Vector): Painted =>
    face([at(left, bottom), at(right, bottom), at(right, top), at(left, top)], colour);
  return join([
    face(corners, COLOURS.floor),
    ...corners.map((corner, side) => upright(corner, corners[(side + 1) % 4]!, -FLOOR_THICKNESS, 0, COLOURS.edge)),
    ...(wall ? [upright(corners[0], corners[3], 0, max[1], COLOURS.wall)] : []),
  ]);
}

function shadowsOf({ room, figure: [x, , z], reach }: Layout): Painted {
  // On top of a rug, which reaches under the sofa.
  const y = reach.min[2] > 0 ? reach.max[1] + 0.002 : 0;
  return join([
    shade({ min: [-SOFA.width / 2, y, 0], max: [SOFA.width / 2, y, SOFA.depth - 0.03] }, 0.14, 0.3, room),
    shade({ min: [x - 0.17, 0, z - 0.08], max: [x + 0.17, 0, z + 0.14] }, 0.13, 0.22, room),
  ]);
}

export function buildRoom(sizes: Vector[], wall: boolean): RoomModel {
  const layout = layOut(sizes, wall);
  const outline = outlineOf(layout, FIGURE_HEIGHT);
  const figure = humanFigure().map((part) =>
    placed(part, [FIGURE_HEIGHT, FIGURE_HEIGHT, FIGURE_HEIGHT], layout.figure),
  );
  return {
    ...layout,
    backdrop: backdropOf(layout),
    furniture: join([paint(sofa(), COLOURS.sofa), paint(figure, COLOURS.figure)]),
    shadows: shadowsOf(layout),
    fov: FOV,
    frame: (aspect) => frame(outline, layout.view, aspect),
  };
}

/** Fills in `{sofa}` and `{figure}`. */
export function captionOf(text: string, units: Units, locale: string): string {
  const write = (value: number, unit: string): string => value.toLocaleString(locale, { style: 'unit', unit });
  const inches = (metres: number): number => Math.round(metres / INCH);
  const tall = inches(FIGURE_HEIGHT);
  const [width, height] =
    units === 'metric'
      ? [SOFA.width, FIGURE_HEIGHT].map((metres) => write(metres * 100, 'centimeter'))
      : [write(inches(SOFA.width), 'inch'), `${write(Math.floor(tall / 12), 'foot')} ${write(tall % 12, 'inch')}`];
  return text.replace('{sofa}', width!).replace('{figure}', height!);
}
