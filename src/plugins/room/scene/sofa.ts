import { lathe, placed, roundedBox, type Solid } from '../../../stage/solids';
import { SOFA } from './layout';

const LEG = 0.14;
const ARM = { width: 0.16, height: 0.6 };
const BASE = 0.3;
const SEAT = 0.45;
const BACK = 0.16;

/** A plain sofa with two seats, exactly as large as `SOFA`. It stands on legs, so that a rug shows under it. */
export function sofa(): Solid[] {
  const { height, depth } = SOFA;
  const outer = SOFA.width / 2;
  const inner = outer - ARM.width;
  const leg = lathe([
    [0.015, 0],
    [0.026, LEG + 0.02],
  ]);
  const side = (sign: number): Solid[] => {
    const box = (x: [number, number], y: [number, number], z: [number, number], radius: number): Solid => {
      const [left, right] = sign > 0 ? x : [-x[1], -x[0]];
      return roundedBox([left, y[0], z[0]], [right, y[1], z[1]], radius);
    };
    return [
      box([inner, outer], [LEG, ARM.height], [0, depth - 0.01], 0.045),
      box([0.003, inner], [BASE - 0.01, SEAT], [BACK, depth], 0.05),
      box([0.003, inner], [SEAT - 0.02, height], [BACK - 0.04, BACK + 0.17], 0.07),
      ...[0.08, depth - 0.08].map((z) => placed(leg, [1, 1, 1], [sign * (outer - 0.09), 0, z])),
    ];
  };
  return [
    roundedBox([-inner - 0.03, LEG, 0.01], [inner + 0.03, BASE, depth - 0.025], 0.02),
    roundedBox([-inner - 0.03, LEG, 0], [inner + 0.03, height - 0.1, BACK], 0.045),
    ...side(1),
    ...side(-1),
  ];
}
