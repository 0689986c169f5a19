// The two shapes that the sample is made of. UVs are in metres.
import type { Vector } from '../../contracts/facts';
import { withSmoothNormals } from '../geometry/smooth-normals';
import { concatenate, type Triangles } from '../geometry/triangles';
import { clamp } from '../images/colour';

const CREASE_DEGREES = 50;
const CORNER_STEPS = 4;
const FLAT_STEPS = 8;

function grid(
  columns: number,
  rows: number,
  vertexAt: (column: number, row: number) => [Vector, [number, number]],
): Triangles {
  const vertices = Array.from({ length: columns * rows }, (_, at) => vertexAt(at % columns, Math.floor(at / columns)));
  const quads = vertices.flatMap((_, at) =>
    at % columns < columns - 1 && at < columns * (rows - 1)
      ? [at, at + 1, at + columns + 1, at, at + columns + 1, at + columns]
      : [],
  );
  // Rounded, so that the edges of neighbouring grids meet exactly.
  const POSITION = Float32Array.from(
    vertices.flatMap(([position]) => position),
    (value) => Math.round(value * 1e6) / 1e6,
  );
  return {
    indices: Uint32Array.from(quads),
    attributes: { POSITION, TEXCOORD_0: Float32Array.from(vertices.flatMap(([, uv]) => uv)) },
  };
}

/** A box with rounded edges, whose top and bottom bulge by `puff` like a cushion's. */
export function roundedBox(size: Vector, radius: number, puff = 0): Triangles {
  const flatSteps = puff ? FLAT_STEPS : 1;
  const inner = size.map((side) => side / 2 - radius);
  const stops = inner.map((half) => {
    const corner = Array.from(
      { length: CORNER_STEPS },
      (_, step) => half + radius * Math.tan(((step + 1) / CORNER_STEPS) * (Math.PI / 4)),
    );
    return [
      ...corner.map((stop) => -stop).toReversed(),
      ...Array.from({ length: flatSteps + 1 }, (_, step) => half * ((2 * step) / flatSteps - 1)),
      ...corner,
    ];
  });
  const faces = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => {
      const [across, down] = (sign > 0 ? [1, 2] : [2, 1]).map((step) => (axis + step) % 3) as [number, number];
      return grid(stops[across]!.length, stops[down]!.length, (column, row) => {
        const onCube: Vector = [0, 0, 0];
        onCube[axis] = (sign * size[axis]!) / 2;
        onCube[across] = stops[across]![column]!;
        onCube[down] = stops[down]![row]!;
        const core = onCube.map((value, at) => clamp(value, -inner[at]!, inner[at]!));
        const reach = Math.hypot(...onCube.map((value, at) => value - core[at]!));
        const [x, y, z] = core.map((value, at) => value + ((onCube[at]! - value) * radius) / reach) as Vector;
        const bulge = puff * (1 - ((2 * x) / size[0]) ** 2) * (1 - ((2 * z) / size[2]) ** 2) * ((2 * y) / size[1]);
        // The grain runs along the longer side.
        const [along, beside] = size[across]! > size[down]! ? [across, down] : [down, across];
        return [
          [x, y + bulge, z],
          [onCube[along]!, onCube[beside]! + axis * 0.13],
        ];
      });
    }),
  );
  return withSmoothNormals(concatenate(faces), CREASE_DEGREES);
}

/** Turned on a lathe around the y axis. The profile is pairs of height and radius, from the bottom up. */
export function turned(profile: [number, number][]): Triangles {
  const segments = 20;
  const shape = grid(segments + 1, profile.length, (column, row) => {
    const [height, radius] = profile[row]!;
    const angle = (column / segments) * 2 * Math.PI;
    return [
      [radius * Math.sin(angle), height, radius * Math.cos(angle)],
      [height, angle * 0.02],
    ];
  });
  return withSmoothNormals(shape, CREASE_DEGREES);
}
