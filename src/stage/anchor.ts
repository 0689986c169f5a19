import { Triangle, Vector3, type Mesh } from 'three';

/** Gives where a point of the surface is in the current pose, in the stage's space. */
export type Anchor = () => Vector3;

function updatePose(mesh: Mesh): void {
  let root = mesh.parent!;
  while (root.parent) root = root.parent;
  // From the root, since a skin's joints may be anywhere.
  root.updateMatrixWorld();
}

function triangleAt(mesh: Mesh, first: number, into: Triangle): Triangle {
  const { index } = mesh.geometry;
  [into.a, into.b, into.c].forEach((corner, at) =>
    mesh.getVertexPosition(index?.getX(first + at) ?? first + at, corner).applyMatrix4(mesh.matrixWorld),
  );
  return into;
}

/** Ties a point to the triangle nearest to it in the current pose. It then follows nodes, skins and morphs alike. */
export function anchorNear(meshes: readonly Mesh[], point: Vector3): Anchor | undefined {
  const triangle = new Triangle();
  const closest = new Vector3();
  let best: { mesh: Mesh; first: number; distance: number } | undefined;
  if (meshes[0]) updatePose(meshes[0]);
  for (const mesh of meshes) {
    const { count } = mesh.geometry.index ?? mesh.geometry.attributes.position!;
    for (let first = 0; first + 2 < count; first += 3) {
      const distance = triangleAt(mesh, first, triangle).closestPointToPoint(point, closest).distanceToSquared(point);
      if (distance < (best?.distance ?? Infinity)) best = { mesh, first, distance };
    }
  }
  if (!best) return undefined;
  const { mesh, first } = best;
  const weights = triangleAt(mesh, first, triangle).getBarycoord(
    triangle.closestPointToPoint(point, closest),
    new Vector3(),
  );
  const offset = point.clone().sub(closest);
  return () => {
    updatePose(mesh);
    const { a, b, c } = triangleAt(mesh, first, triangle);
    const { x, y, z } = weights ?? { x: 1, y: 0, z: 0 };
    return offset.clone().addScaledVector(a, x).addScaledVector(b, y).addScaledVector(c, z);
  };
}
