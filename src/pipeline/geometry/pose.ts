import type { Animation, AnimationSampler, Node } from '@gltf-transform/core';
import { mat4, quat, type ReadonlyQuat, type ReadonlyVec3 } from 'gl-matrix';
import { floatsOf } from './primitives';
import { identity, product } from './surfaces';

export function durationOf(animation: Animation): number {
  return animation
    .listSamplers()
    .reduce((longest, sampler) => Math.max(longest, sampler.getInput()?.getMax([])[0] ?? 0), 0);
}

/** The channels that translate, rotate or scale a node, leaving out morph weights. */
export function movements(
  animation: Animation,
): { node: Node; path: 'translation' | 'rotation' | 'scale'; sampler: AnimationSampler }[] {
  return animation.listChannels().flatMap((channel) => {
    const node = channel.getTargetNode();
    const path = channel.getTargetPath();
    const sampler = channel.getSampler();
    return node && sampler && (path === 'translation' || path === 'rotation' || path === 'scale')
      ? [{ node, path, sampler }]
      : [];
  });
}

export function curveOf(sampler: AnimationSampler): (seconds: number) => number[] {
  const times = floatsOf(sampler.getInput()!);
  const values = floatsOf(sampler.getOutput()!);
  const width = sampler.getOutput()!.getElementSize();
  const cubic = sampler.getInterpolation() === 'CUBICSPLINE';
  const element = (index: number): number[] => [...values.subarray(index * width, (index + 1) * width)];
  const key = (index: number): number[] => element(cubic ? index * 3 + 1 : index);
  return (seconds) => {
    let next = 0;
    for (let end = times.length; next < end;) {
      const middle = (next + end) >> 1;
      if (times[middle]! > seconds) end = middle;
      else next = middle + 1;
    }
    if (!next || next === times.length) return key(Math.max(0, next - 1));
    const from = key(next - 1);
    const to = key(next);
    const span = times[next]! - times[next - 1]!;
    const t = sampler.getInterpolation() === 'STEP' ? 0 : (seconds - times[next - 1]!) / span;
    if (cubic) {
      const leaving = element(next * 3 - 1);
      const arriving = element(next * 3);
      const ease = t * t * (3 - 2 * t);
      return from.map(
        (value, at) =>
          value + (to[at]! - value) * ease + span * t * (1 - t) * (leaving[at]! * (1 - t) - arriving[at]! * t),
      );
    }
    if (width === 4)
      return [...quat.slerp([0, 0, 0, 1], from as unknown as ReadonlyQuat, to as unknown as ReadonlyQuat, t)];
    return from.map((value, at) => value + (to[at]! - value) * t);
  };
}

/** Gives each node's world matrix at a moment of an animation. */
export function playerOf(animation: Animation): (seconds: number) => (node: Node) => mat4 {
  const curves = new Map<Node, Record<string, (seconds: number) => number[]>>();
  for (const { node, path, sampler } of movements(animation))
    curves.set(node, { ...curves.get(node), [path]: curveOf(sampler) });
  return (seconds) => {
    const known = new Map<Node, mat4>();
    return function world(node: Node): mat4 {
      if (!known.has(node)) {
        const own = curves.get(node);
        const local = mat4.fromRotationTranslationScale(
          identity(),
          quat.normalize([0, 0, 0, 1], (own?.rotation?.(seconds) ?? node.getRotation()) as unknown as ReadonlyQuat),
          (own?.translation?.(seconds) ?? node.getTranslation()) as unknown as ReadonlyVec3,
          (own?.scale?.(seconds) ?? node.getScale()) as unknown as ReadonlyVec3,
        );
        const parent = node.getParentNode();
        known.set(node, parent ? product(world(parent), local) : local);
      }
      return known.get(node)!;
    };
  };
}

const SAME_POSE = 1e-3;

/** Whether an animation moves something, and starts from the pose in which the model is stored. */
export function startsAtRest(animation: Animation): boolean {
  const first = playerOf(animation)(0);
  const isAtRest = (node: Node): boolean => {
    const rest = node.getWorldMatrix();
    return mat4.frob(mat4.subtract(identity(), first(node), rest)) <= SAME_POSE * Math.hypot(...rest.slice(0, 15));
  };
  return movements(animation).length > 0 && movements(animation).every(({ node }) => isAtRest(node));
}
