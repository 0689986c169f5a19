// Takes, baked into glTF animations.
import type { Accessor, Animation, Document, GLTF, Node } from '@gltf-transform/core';
import type { Vector } from '../../../contracts/facts';
import { createAccessor } from '../../geometry/primitives';
import { checkLimit } from '../../limits';
import type { Source } from '../source';
import { readTakes, valueAt, type Take } from './curves';
import type { FbxObject, FbxScene } from './objects';
import type { Moment } from './transforms';

const FRAMES_PER_SECOND = 30;
const STILL = 1e-5;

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

/** A take in which something moves. */
export class Clip {
  private made?: { animation: Animation; input: Accessor };
  private readonly frames: ReturnType<typeof framesOf>;

  constructor(
    private readonly document: Document,
    private readonly take: Take,
    private readonly countKeys: (keys: number) => void,
  ) {
    this.frames = framesOf(take);
  }

  moves(object: FbxObject): boolean {
    return this.frames.count > 0 && this.take.curves.has(object);
  }

  /** Counts the keys of so many tracks against the limit, before they are baked. */
  reserve(tracks: number): void {
    this.countKeys(this.frames.count * tracks);
  }

  bake<T>(valueOf: (moment: Moment) => T): T[] {
    return Array.from(this.times(), (time) => valueOf(momentOf(this.take, this.frames.start + time)));
  }

  /** A track that never leaves `rest` is not added. */
  addTrack(node: Node, path: GLTF.AnimationChannelTargetPath, values: number[][], rest: number[]): void {
    if (values.every((value) => value.every((part, at) => Math.abs(part - rest[at]!) < STILL))) return;
    const { document } = this;
    const { animation, input } = (this.made ??= {
      animation: document.createAnimation(this.take.name),
      input: createAccessor(document, 1, this.times()),
    });
    const output = createAccessor(document, path === 'weights' ? 1 : rest.length, Float32Array.from(values.flat()));
    const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
    animation
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  }

  private times(): Float32Array {
    const { count, seconds } = this.frames;
    return Float32Array.from({ length: count }, (_, frame) => (seconds * frame) / (count - 1));
  }
}

export function readClips(source: Source, scene: FbxScene, document: Document): Clip[] {
  let keys = 0;
  const countKeys = (more: number): void => checkLimit(source.path, 'animationKeys', (keys += more));
  return readTakes(source.path, scene).map((take) => {
    if (take.layered) source.warnLeftOut('animationLayers');
    return new Clip(document, take, countKeys);
  });
}
