// Where parts' moves go in a tree of nodes. The viewport and the bake follow the same plan, so they show the same.
import { IDENTITY, invert, multiply, type Matrix } from '../../contracts/affine';

/** A node at rest. */
export interface Branch<T> {
  node: T;
  matrix: Matrix;
  /** The key of the part that it draws, unless that follows a skin. */
  part?: number;
  joint: boolean;
  children: Branch<T>[];
}

const isSame = (a: Matrix, b: Matrix): boolean => a.every((value, at) => value === b[at]);

/**
 * The transforms to insert between nodes and their parents, which animations then leave alone. A move goes above the
 * highest node that holds nothing else, so that a door takes its hinge along.
 */
export function insertionsFor<T>(roots: readonly Branch<T>[], moves: ReadonlyMap<number, Matrix>): Map<T, Matrix> {
  const shared = new Map<Branch<T>, Matrix | undefined>();
  /** The moves of all at or below a node, or two of them if they differ. */
  function gather(branch: Branch<T>): Matrix[] {
    const { part, joint, children } = branch;
    const own = part === undefined ? (joint ? IDENTITY : undefined) : (moves.get(part) ?? IDENTITY);
    const [first, ...others] = [...(own ? [own] : []), ...children.flatMap(gather)];
    const other = others.find((each) => !isSame(each, first!));
    shared.set(branch, own ?? (other ? undefined : first));
    return [first, other].filter((each) => each !== undefined);
  }

  const insertions = new Map<T, Matrix>();
  function place(branch: Branch<T>, parentWorld: Matrix, parentMove: Matrix): void {
    const move = shared.get(branch) ?? parentMove;
    if (!isSame(move, parentMove))
      insertions.set(branch.node, [invert(parentWorld), invert(parentMove), move, parentWorld].reduce(multiply));
    const world = multiply(parentWorld, branch.matrix);
    for (const child of branch.children) place(child, world, move);
  }
  for (const root of roots) {
    gather(root);
    place(root, IDENTITY, IDENTITY);
  }
  return insertions;
}

/** A skinned part ignores its node, so its move goes into the inverse bind matrix of each joint. */
export const movedBind = (bind: Matrix, jointWorld: Matrix, move: Matrix): Matrix =>
  [invert(jointWorld), move, jointWorld, bind].reduce(multiply);
