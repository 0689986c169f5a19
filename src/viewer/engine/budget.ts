export interface Demand {
  width: number;
  height: number;
  /** The pixels of the largest viewer on screen that shows it, or zero. */
  area: number;
}

const SMALLEST_SIDE = 64;

/** Four bytes a pixel, and a third more for the mipmaps. */
export const memoryOf = ({ width, height }: Demand, halvings: number): number =>
  (width * height * 4 * 4) / 3 / 4 ** halvings;

/**
 * How many times to halve each texture to fit the budget. Those with the most bytes per on-screen pixel are halved
 * first.
 */
export function halvingsWithin(budget: number, demands: readonly Demand[]): number[] {
  const halvings = demands.map(() => 0);
  let total = demands.reduce((sum, demand) => sum + memoryOf(demand, 0), 0);
  while (total > budget) {
    const excess = demands.map((demand, at) =>
      Math.max(demand.width, demand.height) >> halvings[at]! > SMALLEST_SIDE
        ? memoryOf(demand, halvings[at]!) / (demand.area + 1)
        : 0,
    );
    const worst = excess.indexOf(Math.max(...excess));
    if (!excess[worst]) break;
    total -= 0.75 * memoryOf(demands[worst]!, halvings[worst]!++);
  }
  return halvings;
}
