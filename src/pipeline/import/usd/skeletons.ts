// UsdSkel: the joints of a skeleton, and how a mesh follows them.
import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { identity, product } from '../../geometry/surfaces';
import type { Budget } from './budget';
import type { Numbers } from './layer';
import type { Prim } from './prim';
import { primvarOf, type Primvar } from './primvars';
import { slice } from './track';
import { fixed, rotationOf, vectorOf, type Transform } from './transforms';

export interface Joint {
  name: string;
  /** The index of an earlier joint, if it has a parent. */
  parent?: number;
  transform: Transform;
  inverseBind: ReadonlyMat4;
}

interface Influences {
  joints: Primvar;
  weights: Primvar;
  perPoint: number;
  /** For each joint as the mesh numbers them, the skeleton's number or -1. */
  order: string;
}

export interface Binding {
  skeleton: Prim;
  /** From the mesh's own space to that in which the skeleton was bound. */
  matrix: ReadonlyMat4;
  influences: Influences;
}

/** glTF numbers joints in 16 bits. */
const MAX_JOINTS = 65_535;

const matrixIn = (values: Numbers | undefined, index: number): ReadonlyMat4 | undefined =>
  values && values.length >= (index + 1) * 16 ? slice(values, index, 16) : undefined;

const indicesOf = (names: readonly string[]): Map<string, number> => new Map(names.map((name, at) => [name, at]));

function jointNames(prim: Prim | undefined, attribute = 'joints'): readonly string[] {
  const names = prim?.texts(attribute) ?? [];
  prim?.stage.composer.budget.spend('records', names.length);
  return names.slice(0, MAX_JOINTS);
}

/** Gives the transform of each joint of an animation. One sample holds them all, so it is worked out once. */
function motionOf(animation: Prim): (joint: number) => Transform {
  const names = ['translations', 'rotations', 'scales'];
  const tracks = names.map((name) => animation.track(name));
  const poses = new Map<number, (Numbers | undefined)[]>();
  const poseAt = (time: number) =>
    poses.getOrInsertComputed(time, () =>
      names.map((name, at) => {
        const values = tracks[at]?.numbersAt(time, name === 'rotations') ?? animation.numbers(name);
        animation.stage.composer.budget.spend('decodedBytes', (values?.length ?? 0) * 8);
        return values?.length ? values : undefined;
      }),
    );
  return (joint) => ({
    cost: 1,
    tracks: tracks.flatMap((track) => (track && track.length > 1 ? track : [])),
    matrixAt(time) {
      const [translations, rotations, scales] = poseAt(time);
      return mat4.fromRotationTranslationScale(
        identity(),
        rotations ? rotationOf(rotations, joint) : [0, 0, 0, 1],
        translations ? vectorOf(translations, joint) : [0, 0, 0],
        scales ? vectorOf(scales, joint) : [1, 1, 1],
      );
    },
  });
}

export function jointsOf(skeleton: Prim): Joint[] {
  const paths = jointNames(skeleton);
  const indices = indicesOf(paths);
  const animation = skeleton.inheritedTarget('skel:animationSource');
  const animated = indicesOf(animation?.numbers('translations')?.length ? jointNames(animation) : []);
  const motion = animation && motionOf(animation);
  const binds = paths.map((_, at) => matrixIn(skeleton.numbers('bindTransforms'), at) ?? identity());
  const inverseBinds = binds.map((bind) => mat4.invert(identity(), bind) ?? identity());
  return paths.map((path, at) => {
    const steps = path.split('/');
    skeleton.stage.composer.budget.check('nodeDepth', steps.length);
    const parent = steps
      .keys()
      .map((up) => indices.get(steps.slice(0, -1 - up).join('/')))
      .find((index) => index !== undefined && index < at);
    const rest =
      matrixIn(skeleton.numbers('restTransforms'), at) ?? product(inverseBinds[parent ?? -1] ?? identity(), binds[at]!);
    const transform = motion && animated.has(path) ? motion(animated.get(path)!) : fixed(rest);
    return { name: steps.at(-1)!, parent, transform, inverseBind: inverseBinds[at]! };
  });
}

export function bindingOf(mesh: Prim): Binding | undefined {
  const joints = mesh.type === 'Mesh' ? primvarOf(mesh, 'skel:jointIndices') : undefined;
  const weights = joints && primvarOf(mesh, 'skel:jointWeights');
  const skeleton = weights && mesh.inheritedTarget('skel:skeleton');
  if (!joints || !weights || skeleton?.type !== 'Skeleton') return undefined;
  const all = jointNames(skeleton);
  const own = jointNames(
    mesh.lineage().find((prim) => prim.texts('skel:joints')),
    'skel:joints',
  );
  const indices = indicesOf(all);
  const order = (own.length ? own : all).map((name) => indices.get(name) ?? -1);
  const owner = mesh.lineage().find((prim) => prim.numbers(joints.name));
  const perPoint = Math.max(1, Math.floor(owner?.setting(joints.name, 'elementSize') ?? 1) || 1);
  const matrix = matrixIn(primvarOf(mesh, 'skel:geomBindTransform')?.values, 0) ?? identity();
  return { skeleton, matrix, influences: { joints, weights, perPoint, order: order.join() } };
}

/** Each point's four strongest joints, counted from one. A point with none follows joint zero, which stays with the mesh. */
export function weightsOf(
  { joints, weights, perPoint, order }: Influences,
  points: number,
  budget: Budget,
): Record<string, Float32Array> {
  budget.spend('decodedBytes', points * Math.max(perPoint, 4) * 8);
  const numbers = order.split(',').map((joint) => (joint ? Number(joint) + 1 : 0));
  const JOINTS_0 = new Float32Array(points * 4);
  const WEIGHTS_0 = new Float32Array(points * 4);
  const valueOf = ({ values, indices, interpolation }: Primvar, point: number, influence: number): number => {
    const element = interpolation === 'constant' ? 0 : point;
    return values[(indices?.[element] ?? element) * perPoint + influence]!;
  };
  for (let point = 0; point < points; point++) {
    const first = point * 4;
    for (let influence = 0; influence < perPoint; influence++) {
      const joint = numbers[valueOf(joints, point, influence)];
      const weight = valueOf(weights, point, influence);
      let weakest = first;
      for (let at = first + 1; at < first + 4; at++) if (WEIGHTS_0[at]! < WEIGHTS_0[weakest]!) weakest = at;
      if (!joint || !(weight > WEIGHTS_0[weakest]! && weight < 1e30)) continue;
      JOINTS_0[weakest] = joint;
      WEIGHTS_0[weakest] = weight;
    }
    const total = WEIGHTS_0[first]! + WEIGHTS_0[first + 1]! + WEIGHTS_0[first + 2]! + WEIGHTS_0[first + 3]!;
    for (let at = first; at < first + 4; at++) WEIGHTS_0[at] = total ? WEIGHTS_0[at]! / total : Number(at === first);
  }
  return { JOINTS_0, WEIGHTS_0 };
}
