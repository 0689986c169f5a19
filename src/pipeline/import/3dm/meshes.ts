// Rhino's library cannot mesh NURBS, so this reads the render meshes that Rhino stores with them.
import type * as Rhino from 'rhino3dm';
import type { Vector } from '../../../contracts/facts';
import { centreOf } from '../../geometry/surfaces';
import { concatenate, type Triangles } from '../../geometry/triangles';
import { toLinear } from '../../images/colour';
import { boundsOfPoints, diagonalOf, isFar, joinBounds } from '../far-origin';
import { meshOfCorners } from '../polygons';
import type { RhinoFile } from './library';

type Buffers = { index: Uint32Array; position: Float32Array } & Partial<
  Record<'normal' | 'uv' | 'color', Float32Array>
>;

export interface Shape {
  mesh?: Triangles;
  /** Where the mesh's origin lies. */
  offset: Vector;
  /** Some of its surfaces have no render mesh. */
  incomplete: boolean;
}

export const isSurface = ({ rhino }: RhinoFile, geometry: Rhino.GeometryBase): boolean =>
  [rhino.Mesh, rhino.Brep, rhino.SubD, rhino.Surface].some((kind) => geometry instanceof kind);

function storedMeshes({ rhino }: RhinoFile, geometry: Rhino.GeometryBase): (Rhino.Mesh | null)[] {
  if (geometry instanceof rhino.Mesh) return [geometry];
  if (geometry instanceof rhino.Extrusion) return [geometry.getMesh(rhino.MeshType.Any)];
  if (geometry instanceof rhino.Brep) {
    const faces = geometry.faces();
    return Array.from({ length: faces.count }, (_, at) => faces.get(at).getMesh(rhino.MeshType.Any));
  }
  if (!(geometry instanceof rhino.SubD)) return [null];
  (geometry.subdivide as (levels: number) => boolean)(2);
  return [(rhino.Mesh.createFromSubDControlNet as (subD: Rhino.SubD, withUvs: boolean) => Rhino.Mesh)(geometry, false)];
}

/** The library hands out single precision, but a mesh may hold doubles too. */
function exactPositions(mesh: Rhino.Mesh, rounded: Float32Array): Float64Array {
  const positions = Float64Array.from(rounded);
  const vertices = mesh.vertices();
  if (vertices.useDoublePrecisionVertices)
    for (let at = 0; at < positions.length / 3; at++) positions.set(vertices.point3dAt(at), at * 3);
  return positions;
}

function coloursOf(rgb: Float32Array | undefined): Float32Array | undefined {
  // White all over is a set that nobody painted.
  if (!rgb?.some((value) => value < 1)) return undefined;
  return Float32Array.from({ length: (rgb.length / 3) * 4 }, (_, at) =>
    at % 4 === 3 ? 1 : toLinear(rgb[at - (at >> 2)]!),
  );
}

export function shapeOf(open: RhinoFile, geometry: Rhino.GeometryBase): Shape {
  const stored = storedMeshes(open, geometry);
  const parts = stored
    .flatMap((mesh) => (mesh ? { mesh, ...(mesh.toThreejsBuffers(false) as Buffers) } : []))
    .filter(({ index }) => index.length);
  const bounds = joinBounds(parts.map(({ position }) => boundsOfPoints(position)));
  // Rounding may have pressed the whole shape into one point.
  const centre = centreOf(bounds);
  const far = parts.length > 0 && isFar(centre, diagonalOf(bounds) || Number.MIN_VALUE);
  const offset: Vector = far ? centre : [0, 0, 0];
  const meshes = parts.map(({ mesh, index: picks, position, normal, uv, color }) => {
    const stream = (values: Float32Array | undefined) => (values?.length ? { values, picks } : undefined);
    const values = far ? exactPositions(mesh, position).map((value, at) => value - offset[at % 3]!) : position;
    return meshOfCorners({
      POSITION: { values, picks },
      NORMAL: stream(normal),
      TEXCOORD_0: stream(uv),
      COLOR_0: stream(coloursOf(color)),
    });
  });
  return { mesh: meshes.length ? concatenate(meshes) : undefined, offset, incomplete: stored.includes(null) };
}
