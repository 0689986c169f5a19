// USD's simple shapes, which RoomPlan and hand-written files use in place of meshes.
import {
  BoxGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
  type BufferGeometry,
} from 'three';
import type { Attributes, Triangles } from '../../geometry/triangles';
import type { Prim } from './prim';

const SEGMENTS = 48;

type Size = (name: string, fallback: number) => number;

/** Each is built along Y, with the schema's default sizes. */
const SHAPES = new Map<string, { triangles: number; build(size: Size): BufferGeometry }>(
  Object.entries({
    Cube: { triangles: 12, build: (size: Size) => new BoxGeometry(...Array<number>(3).fill(size('size', 2))) },
    Plane: {
      triangles: 2,
      build: (size: Size) => new PlaneGeometry(size('width', 2), size('length', 2)).rotateX(-Math.PI / 2),
    },
    Sphere: {
      triangles: SEGMENTS ** 2,
      build: (size: Size) => new SphereGeometry(size('radius', 1), SEGMENTS, SEGMENTS / 2),
    },
    Cone: {
      triangles: SEGMENTS * 2,
      build: (size: Size) => new CylinderGeometry(0, size('radius', 1), size('height', 2), SEGMENTS),
    },
    Cylinder: {
      triangles: SEGMENTS * 4,
      build(size: Size) {
        const radius = size('radius', 1);
        return new CylinderGeometry(
          size('radiusTop', radius),
          size('radiusBottom', radius),
          size('height', 2),
          SEGMENTS,
        );
      },
    },
    Capsule: {
      triangles: SEGMENTS * (SEGMENTS + 2),
      build: (size: Size) =>
        new CapsuleGeometry(size('radius', size('radiusTop', 0.5)), size('height', 1), SEGMENTS / 4, SEGMENTS),
    },
  }),
);

/** The second version of a schema ends in `_1`. */
const shapeOf = (type: string) => SHAPES.get(type.replace(/_1$/, ''));

export const isShape = (type: string): boolean => shapeOf(type) !== undefined;
export const trianglesInShape = ({ type }: Prim): number => shapeOf(type)!.triangles;

export const SHAPE_ATTRIBUTES = ['size', 'width', 'length', 'height', 'radius', 'radiusTop', 'radiusBottom', 'axis'];

export function meshOfShape(prim: Prim): Triangles {
  const geometry = shapeOf(prim.type)!.build((name, fallback) => Math.abs(prim.number(name) ?? fallback));
  const axis = prim.text('axis') ?? 'Z';
  if (axis !== 'Y') geometry.rotateX(Math.PI / 2);
  if (axis === 'X') geometry.rotateY(Math.PI / 2);
  const valuesOf = (name: string): Float32Array => geometry.getAttribute(name).array as Float32Array;
  const attributes: Attributes = {
    POSITION: valuesOf('position'),
    NORMAL: valuesOf('normal'),
    TEXCOORD_0: valuesOf('uv').map((value, at) => (at % 2 ? 1 - value : value)),
  };
  return { indices: Uint32Array.from(geometry.getIndex()!.array), attributes };
}
