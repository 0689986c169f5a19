import { faceNormals, firstDuplicates, normalise, unweld, vertexCount, weld, type Triangles } from './triangles';

/** The tip of a cone meets many faces. Looking at this many keeps the cost linear. */
const MAX_NEIGHBOURS = 64;

/** Normals that blend across edges which bend less than `creaseDegrees`, and stay sharp at the others. */
export function withSmoothNormals<T extends Triangles>(source: T, creaseDegrees: number): T {
  const mesh = unweld(source);
  const count = vertexCount(mesh);
  const duplicates = firstDuplicates([{ values: mesh.attributes.POSITION, width: 3 }], count);
  const weighted = faceNormals(mesh);
  const unit = normalise(weighted.slice());
  const threshold = Math.cos((creaseDegrees * Math.PI) / 180);

  // The corners at one position, as a linked list.
  const first = new Int32Array(count).fill(-1);
  const next = new Int32Array(count);
  duplicates.forEach((twin, corner) => {
    next[corner] = first[twin]!;
    first[twin] = corner;
  });

  const NORMAL = new Float32Array(count * 3);
  for (let corner = 0; corner < count; corner++) {
    const own = corner - (corner % 3);
    let blended = false;
    for (
      let other = first[duplicates[corner]!]!, seen = 0;
      other >= 0 && seen < MAX_NEIGHBOURS;
      other = next[other]!, seen++
    ) {
      const face = other - (other % 3);
      if (unit[own]! * unit[face]! + unit[own + 1]! * unit[face + 1]! + unit[own + 2]! * unit[face + 2]! < threshold)
        continue;
      for (let axis = 0; axis < 3; axis++) NORMAL[corner * 3 + axis]! += weighted[face + axis]!;
      blended = true;
    }
    if (!blended) NORMAL.set(unit.subarray(own, own + 3), corner * 3);
  }
  return weld({ ...mesh, attributes: { ...mesh.attributes, NORMAL: normalise(NORMAL) } });
}
