import type { Animation, Document, Node } from '@gltf-transform/core';
import { createAccessor } from '../geometry/primitives';
import type { Pose } from './place-matrix';

const STILL = 1e-6;
const PATHS = ['translation', 'rotation', 'scale'] as const;

/** Moves a node through `poses`, at these seconds. Returns how many of its three paths change, and so got a track. */
export function addPoseTracks(
  document: Document,
  animation: Animation,
  node: Node,
  times: number[],
  poses: Pose[],
): number {
  const tracks = PATHS.map((path) => ({
    path,
    width: poses[0]![path].length,
    values: Float32Array.from(poses.flatMap((pose) => pose[path])),
  })).filter(
    ({ values, width }) =>
      values.every(Number.isFinite) && values.some((value, at) => Math.abs(value - values[at % width]!) >= STILL),
  );
  const seconds = Float32Array.from(times);
  if (!tracks.length || !seconds.every(Number.isFinite)) return 0;
  const input = createAccessor(document, 1, seconds);
  for (const { path, width, values } of tracks) {
    const sampler = document
      .createAnimationSampler()
      .setInput(input)
      .setOutput(createAccessor(document, width, values));
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  }
  return tracks.length;
}
