// The movements of nodes, as one animation. Between keys they are linear.
import type { Document, Node } from '@gltf-transform/core';
import { checkLimit } from '../../limits';
import { poseOf, setPose } from '../place-matrix';
import { addPoseTracks } from '../pose-tracks';
import { childrenOf, descendants, inputOf, type ColladaFile, type Element } from './file';
import { valuesOf } from './geometry';
import { colladaMessages } from './messages';
import { matrixOf, stepsOf } from './transforms';

const FRAMES_PER_SECOND = 30;
/** Keys are added between two of the file's, which may be a whole turn apart. */
const MAX_STEPS = 32;
/** A node's id, the `sid` of one of its transforms, and perhaps one number of that. */
const TARGET = /^([^/]+)\/(.+?)(?:\.(X|Y|Z|ANGLE)|\((\d+)\)(?:\((\d+)\))?)?$/;

interface Track {
  /** The transform whose numbers it replaces, from `offset` on. */
  step: Element;
  offset: number;
  width: number;
  times: Float64Array;
  values: Float64Array;
}

function trackOf(file: ColladaFile, channel: Element): [Element, Track] | undefined {
  const [, id, sid, member, first, second] = TARGET.exec(channel.attributes.target?.slice(0, 1000) ?? '') ?? [];
  const node = file.find('node', id);
  const step = node?.children.find(({ attributes }) => attributes.sid === sid);
  const sampler = file.find('sampler', channel.attributes.source);
  const input = file.find('source', inputOf(sampler, 'INPUT')?.attributes.source);
  const output = file.find('source', inputOf(sampler, 'OUTPUT')?.attributes.source);
  if (!node || !step || !input || !output || !stepsOf(file, node).has(step)) return undefined;
  const offset = member ? ['X', 'Y', 'Z', 'ANGLE'].indexOf(member) : Number(first ?? 0) + Number(second ?? 0) * 4;
  const width = (member ?? first) ? 1 : file.numbers(step).length;
  const times = valuesOf(file, input, 1);
  const values = valuesOf(file, output, width);
  const isSound =
    times.length &&
    values.length >= times.length * width &&
    times.every((time, at) => time >= (times[at - 1] ?? -1e6) && time < 1e6);
  return isSound && offset < 16 ? [node, { step, offset, width, times, values }] : undefined;
}

function timesOf(tracks: Track[]): number[] {
  const keys = [...new Set(tracks.flatMap(({ times }) => [...times]))].toSorted((a, b) => a - b);
  // Matrices are sampled already, and do not blend.
  if (tracks.every(({ step }) => step.name === 'matrix')) return keys;
  return keys.flatMap((time, at) => {
    const span = (keys[at + 1] ?? time) - time;
    const length = Math.min(MAX_STEPS, Math.max(1, Math.round(span * FRAMES_PER_SECOND)));
    return Array.from({ length }, (_, step) => time + (span * step) / length);
  });
}

/** Writes the track's values into `numbers`, at times that only rise. */
function player({ times, values, width, offset }: Track, numbers: number[]): (time: number) => void {
  let key = 0;
  return (time) => {
    while (key + 1 < times.length && times[key + 1]! <= time) key++;
    const next = Math.min(key + 1, times.length - 1);
    const share = next > key && time > times[key]! ? (time - times[key]!) / (times[next]! - times[key]!) : 0;
    for (let at = 0; at < width; at++)
      numbers[offset + at] = values[key * width + at]! * (1 - share) + values[next * width + at]! * share;
  };
}

/** `movable` has the nodes that were made of each element which has something to show. */
export function addAnimation(file: ColladaFile, document: Document, movable: Map<Element, Node[]>): void {
  const { source } = file;
  const moving = new Map<Element, Track[]>();
  let keys = 0;
  let start = Infinity;
  for (const channel of childrenOf(file.root, 'library_animations').flatMap((library) =>
    descendants(library, 'channel'),
  )) {
    const [element, track] = trackOf(file, channel) ?? [];
    checkLimit(source.path, 'animationKeys', (keys += track?.times.length ?? 0));
    if (element && track && movable.has(element)) {
      moving.getOrInsert(element, []).push(track);
      start = Math.min(start, track.times[0]!);
    } else source.warn(colladaMessages.animation());
  }

  const animation = document.createAnimation('Animation');
  for (const [element, tracks] of moving) {
    const nodes = movable.get(element)!;
    const steps = stepsOf(file, element);
    // glTF wants times that rise, in single precision too.
    const times = new Map(timesOf(tracks).map((time) => [Math.fround(time - start), time]));
    checkLimit(source.path, 'animationKeys', (keys += times.size * (tracks.length + steps.size + nodes.length * 3)));
    const players = tracks.map((track) => player(track, steps.get(track.step)!));
    const poses = Array.from(times.values(), (time) => {
      for (const play of players) play(time);
      return poseOf(matrixOf(steps));
    });
    for (const node of nodes)
      if (addPoseTracks(document, animation, node, [...times.keys()], poses)) setPose(node, poses[0]!);
  }
  if (!animation.listChannels().length) animation.dispose();
}
