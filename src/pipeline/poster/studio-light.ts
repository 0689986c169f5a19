import { blurred } from '../light/panorama';
import { studioPanorama } from '../light/studio';

const PANORAMA_WIDTH = 128;

/**
 * The studio's light as a surface of this roughness sees it, by direction of any length. The studio has no colour, so
 * it is one number. It is tabled on an octahedron, which needs no angles to look up.
 */
export function studioLight(roughness: number): (direction: Float32Array) => number {
  const side = roughness ? (roughness < 0.5 ? 33 : 17) : 97;
  const lightAlong = blurred(studioPanorama(roughness > 0.5 ? PANORAMA_WIDTH / 2 : PANORAMA_WIDTH), roughness);
  const table = Float32Array.from({ length: side * side }, (_, cell) => {
    const [u, v] = [cell % side, Math.floor(cell / side)].map((place) => (place * 2) / (side - 1) - 1) as [
      number,
      number,
    ];
    const y = 1 - Math.abs(u) - Math.abs(v);
    const [x, z] = y < 0 ? [(1 - Math.abs(v)) * Math.sign(u), (1 - Math.abs(u)) * Math.sign(v)] : [u, v];
    const length = Math.hypot(x, y, z);
    return lightAlong([x / length, y / length, z / length])[0]!;
  });

  return (direction) => {
    const scale = 1 / (Math.abs(direction[0]!) + Math.abs(direction[1]!) + Math.abs(direction[2]!) || 1);
    const x = direction[0]! * scale;
    const z = direction[2]! * scale;
    const below = direction[1]! < 0;
    const column = ((below ? (1 - Math.abs(z)) * (x < 0 ? -1 : 1) : x) + 1) * (side - 1.001) * 0.5;
    const row = ((below ? (1 - Math.abs(x)) * (z < 0 ? -1 : 1) : z) + 1) * (side - 1.001) * 0.5;
    const at = (row | 0) * side + (column | 0);
    const across = column - (column | 0);
    const upper = table[at]! + (table[at + 1]! - table[at]!) * across;
    const lower = table[at + side]! + (table[at + side + 1]! - table[at + side]!) * across;
    return upper + (lower - upper) * (row - (row | 0));
  };
}
