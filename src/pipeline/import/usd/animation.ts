// A stage has one timeline, which becomes one animation.
import type { Document, Node } from '@gltf-transform/core';
import { poseOf } from '../place-matrix';
import { addPoseTracks } from '../pose-tracks';
import type { Budget } from './budget';
import type { Transform } from './transforms';

export interface Timeline {
  start: number;
  end: number;
  timeCodesPerSecond: number;
}

export interface Moving {
  node: Node;
  transform: Transform;
}

const FRAMES_PER_SECOND = 30;
/** Keys are added between two samples, which may be a whole turn apart, or turn about a pivot. */
const MAX_STEPS = 32;
/** The limit counts keys that are merely read, and each of these is worked out. */
const KEYS_PER_POSE = 10;

function timesOf({ tracks }: Transform, { start, end, timeCodesPerSecond }: Timeline): number[] {
  const samples = tracks.flatMap(({ times }) => times).filter(Number.isFinite);
  const keys = [...new Set([start, ...samples.map((time) => Math.min(end, Math.max(start, time)))])].toSorted(
    (a, b) => a - b,
  );
  return keys.flatMap((time, at) => {
    const span = (keys[at + 1] ?? time) - time;
    const length = Math.min(MAX_STEPS, Math.max(1, Math.floor((span / timeCodesPerSecond) * FRAMES_PER_SECOND + 0.01)));
    return Array.from({ length }, (_, step) => time + (span * step) / length);
  });
}

export function addAnimation(document: Document, moving: Moving[], timeline: Timeline, budget: Budget): void {
  const plans = moving.map(({ node, transform }) => {
    const samples = transform.tracks.reduce((sum, { length }) => sum + length, 0);
    budget.spend('animationKeys', samples);
    budget.check('animationKeys', (samples / transform.tracks.length) * KEYS_PER_POSE);
    const times = timesOf(transform, timeline);
    budget.spend('animationKeys', times.length * (KEYS_PER_POSE + transform.cost));
    return { node, transform, times };
  });

  const animation = document.createAnimation('Animation');
  for (const { node, transform, times } of plans) {
    // glTF wants times that rise, in single precision too.
    const keys = new Map(
      times.map((time) => [Math.fround((time - timeline.start) / timeline.timeCodesPerSecond), time]),
    );
    const poses = Array.from(keys.values(), (time) => poseOf(transform.matrixAt(time)));
    budget.spend('pieces', 3 * addPoseTracks(document, animation, node, [...keys.keys()], poses));
  }
  if (!animation.listChannels().length) animation.dispose();
}
