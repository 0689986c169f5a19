import type { Bounds } from '../geometry/surfaces';

const SIDE = 64;
export const GRID_CELLS = SIDE ** 3;
/** A sloping wall's box holds far more cells than the wall does. Past this many in all, a search gives up. */
const MAX_VISITS = 200_000_000;

/** Divides a model's box into cells, to find what lies near a triangle. */
export class Grid {
  private visits = 0;
  private readonly range = new Int32Array(6);

  constructor(
    private readonly bounds: Bounds,
    private readonly margin: number,
  ) {}

  private stepOf(value: number, axis: number): number {
    const low = this.bounds.min[axis]! - this.margin;
    const high = this.bounds.max[axis]! + this.margin;
    return Math.max(0, Math.min(SIDE - 1, Math.floor(((value - low) / (high - low)) * SIDE)));
  }

  cellOf([x, y, z]: readonly number[]): number {
    return (this.stepOf(x!, 0) * SIDE + this.stepOf(y!, 1)) * SIDE + this.stepOf(z!, 2);
  }

  /** Counts work that a visit did. */
  spend(steps: number): void {
    this.visits += steps;
  }

  /** Visits the cells within the margin of the triangle whose first corner is `at`. */
  near(points: Float32Array, indices: Uint32Array, at: number, visit: (cell: number) => void): void {
    if (this.visits > MAX_VISITS) return;
    const { range } = this;
    for (let axis = 0; axis < 3; axis++) {
      const a = points[indices[at]! * 3 + axis]!;
      const b = points[indices[at + 1]! * 3 + axis]!;
      const c = points[indices[at + 2]! * 3 + axis]!;
      range[axis] = this.stepOf(Math.min(a, b, c) - this.margin, axis);
      range[axis + 3] = this.stepOf(Math.max(a, b, c) + this.margin, axis);
    }
    for (let x = range[0]!; x <= range[3]!; x++)
      for (let y = range[1]!; y <= range[4]!; y++)
        for (let z = range[2]!; z <= range[5]!; z++, this.visits++) visit((x * SIDE + y) * SIDE + z);
  }
}
