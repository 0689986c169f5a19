// What a viewer draws along a line of sight.
import { surfacesOf } from '../../src/pipeline/geometry/surfaces';

/** The surfaces at `[x, y]`, seen from the front or the back, the nearest first. One-sided faces show only their front. */
export function seenAlong(document, [x, y], from = 'front') {
  const towards = from === 'front' ? 1 : -1;
  const hits = [];
  for (const { indices, attributes, material } of surfacesOf(document)) {
    for (let at = 0; at < indices.length; at += 3) {
      const read = (values, width = 3) =>
        [0, 1, 2].map((corner) => values.subarray(indices[at + corner] * width).subarray(0, width));
      const points = read(attributes.POSITION);
      const areas = [1, 2, 0].map((corner) => {
        const a = points[corner];
        const b = points[(corner + 1) % 3];
        return (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
      });
      const whole = areas[0] + areas[1] + areas[2];
      if (!whole || areas.some((area) => area / whole < 0)) continue;
      if (whole * towards < 0 && !material?.getDoubleSided()) continue;
      const mixed = (vectors, axis) =>
        vectors.reduce((sum, each, corner) => sum + (each[axis] * areas[corner]) / whole, 0);
      const normal = [0, 1, 2].map((axis) => Number(mixed(read(attributes.NORMAL), axis).toFixed(3)) + 0);
      const uvs = attributes.TEXCOORD_0 && read(attributes.TEXCOORD_0, 2);
      hits.push({ material, normal, uv: uvs && [mixed(uvs, 0), mixed(uvs, 1)], depth: -towards * mixed(points, 2) });
    }
  }
  return hits.toSorted((a, b) => a.depth - b.depth);
}
