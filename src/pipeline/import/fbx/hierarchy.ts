// The models of an FBX file as glTF nodes, with their takes baked into animations.
import type { Document, Node } from '@gltf-transform/core';
import type { Vector } from '../../../contracts/facts';
import { createAccessor } from '../../geometry/primitives';
import { sceneOf } from '../../geometry/surfaces';
import { checkLimit } from '../../limits';
import type { Source } from '../source';
import { readTakes, valueAt, type Take } from './curves';
import { allOf, type FbxObject, type FbxScene } from './objects';
import { AT_REST, parentOf, placementsOf, type Moment, type Placement } from './transforms';

const FRAMES_PER_SECOND = 30;
const PATHS = ['translation', 'rotation', 'scale'] as const;
const STILL = 1e-5;

type Placements = ReturnType<typeof placementsOf>;

export const place = (node: Node, { translation, rotation, scale }: Placement): Node =>
  node.setTranslation(translation).setRotation(rotation).setScale(scale);

/** The frames at which to bake a take. There are none if nothing moves. */
function framesOf({ span, curves }: Take): { count: number; start: number; seconds: number } {
  const moving = [...curves.values()]
    .flatMap((properties) => Object.values(properties).flat())
    .flatMap((curve) => (curve?.some(({ value }) => value !== curve[0]!.value) ? [curve] : []));
  const [first, last] = moving.reduce(
    ([from, to], curve) => [Math.min(from, curve[0]!.time), Math.max(to, curve.at(-1)!.time)],
    [Infinity, -Infinity],
  );
  const start = Math.max(first, span?.[0] ?? first);
  const stop = Math.min(last, span?.[1] ?? last);
  return { count: stop > start ? Math.ceil((stop - start) * FRAMES_PER_SECOND) + 1 : 0, start, seconds: stop - start };
}

function momentOf({ curves }: Take, time: number): Moment {
  return (model, property, rest) => {
    const axes = curves.get(model)?.[property];
    return axes
      ? (rest.map((value, axis) => (axes[axis]?.length ? valueAt(axes[axis], time) : value)) as Vector)
      : rest;
  };
}

/** Two nodes, or one if the outer node would only translate. */
function split({ outer, inner }: Placements, twoNodes: boolean): Placement[] {
  return twoNodes ? [outer, inner] : [{ ...inner, translation: outer.translation }];
}

function addAnimation(
  document: Document,
  name: string,
  times: Float32Array,
  tracks: { node: Node; frames: Placement[] }[],
): void {
  const animation = document.createAnimation(name);
  const input = createAccessor(document, 1, times);
  for (const { node, frames } of tracks) {
    const rest = { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() };
    for (const path of PATHS) {
      const values: number[][] = frames.map((frame) => frame[path]);
      if (values.every((value) => value.every((part, at) => Math.abs(part - rest[path][at]!) < STILL))) continue;
      const sampler = document
        .createAnimationSampler()
        .setInput(input)
        .setOutput(createAccessor(document, rest[path].length, Float32Array.from(values.flat())));
      animation
        .addSampler(sampler)
        .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
    }
  }
  if (!animation.listChannels().length) animation.dispose();
}

/** Returns each model's own node, which holds its mesh and its children. */
export function buildHierarchy(source: Source, scene: FbxScene, document: Document): Map<FbxObject, Node> {
  const models = allOf(scene, 'Model');
  checkLimit(source.path, 'nodes', models.length);
  const lineOf = (model: FbxObject): FbxObject[] => {
    const line = [model];
    for (let above = parentOf(model); above; above = parentOf(above))
      checkLimit(source.path, 'nodeDepth', line.push(above) - 1);
    return line;
  };
  const lines = new Map(models.map((model) => [model, lineOf(model)]));

  let keys = 0;
  const takes = readTakes(source.path, scene).flatMap((take) => {
    const { count, start, seconds } = framesOf(take);
    // A child may have to cancel its parent's animated scale.
    const moved = count
      ? models.filter((model) =>
          lines
            .get(model)!
            .slice(0, 2)
            .some((each) => take.curves.has(each)),
        )
      : [];
    checkLimit(source.path, 'animationKeys', (keys += count * moved.length * PATHS.length));
    if (take.layered) source.warnLeftOut('animationLayers');
    const times = Float32Array.from({ length: moved.length && count }, (_, frame) => (seconds * frame) / (count - 1));
    const moments = Array.from(times, (time) => momentOf(take, start + time));
    return moved.length
      ? [
          {
            name: take.name,
            times,
            poses: new Map(moved.map((model) => [model, moments.map((moment) => placementsOf(model, moment))])),
          },
        ]
      : [];
  });

  const nodes = new Map(
    models.map((model) => {
      const rest = placementsOf(model, AT_REST);
      const twoNodes =
        rest.needsOuter || takes.some(({ poses }) => poses.get(model)?.some(({ needsOuter }) => needsOuter));
      return [model, split(rest, twoNodes).map((placement) => place(document.createNode(model.name), placement))];
    }),
  );
  for (const [model, [first, second]] of nodes) {
    const parent = parentOf(model);
    (parent ? nodes.get(parent)!.at(-1)! : sceneOf(document)).addChild(first!);
    if (second) first!.addChild(second);
  }
  for (const { name, times, poses } of takes) {
    const tracks = [...poses].flatMap(([model, frames]) =>
      nodes
        .get(model)!
        .map((node, at, own) => ({ node, frames: frames.map((frame) => split(frame, own.length > 1)[at]!) })),
    );
    addAnimation(document, name, times, tracks);
  }
  return new Map([...nodes].map(([model, own]) => [model, own.at(-1)!]));
}
