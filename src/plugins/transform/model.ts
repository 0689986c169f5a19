import { z } from 'zod';
import { compose, vectorOf, type Matrix } from '../../contracts/affine';
import type { Facts, Vector } from '../../contracts/facts';
import {
  canEdit,
  defineEdit,
  defineSlice,
  InvalidInput,
  type Draft,
  type Setting,
  type SourceChange,
  type VariantContext,
} from '../../core';
import { boundsOf, parts, stated, type Parts } from '../details/model';
import { transformMessages } from './messages';

export const SIDES = ['width', 'height', 'depth'] as const;
const AXES = ['X', 'Y', 'Z'] as const;

const metres = z.number().min(-1e6).max(1e6).meta({ unit: 'm' });
const degrees = z.number().min(-360).max(360).meta({ step: 1 });
const factor = z.number().min(1e-6).max(1e6);
const length = z.number().min(0.0001).max(1000).meta({ unit: 'm' });

const schema = z.object({
  modelTranslation: z.tuple([metres, metres, metres]),
  modelRotation: z.tuple([degrees, degrees, degrees]),
  modelScale: z.tuple([factor, factor, factor]),
  /** The side that the user last resized. A replacement source is scaled to match it. */
  sizedBy: z.enum(SIDES).nullable(),
  /** The rotation at which it was resized, unless that and all parts were square to the axes. See `exactSizeOf`. */
  sizedAt: z.tuple([degrees, degrees, degrees]).nullable(),
});
export type Transform = z.infer<typeof schema>;

const UNMOVED: Transform = {
  modelTranslation: [0, 0, 0],
  modelRotation: [0, 0, 0],
  modelScale: [1, 1, 1],
  sizedBy: null,
  sizedAt: null,
};

export const matrixOf = (value: Transform): Matrix =>
  compose(value.modelTranslation, value.modelRotation, value.modelScale);

/** `foot` is the middle of the underside. */
export function measure(value: Transform, facts: Facts, shown: Parts): { size: Vector; foot: Vector } {
  const { min, max } = boundsOf(facts, shown, matrixOf(value));
  return {
    size: vectorOf((axis) => max[axis] - min[axis]),
    foot: vectorOf((axis) => (axis === 1 ? min[1] : (min[axis] + max[axis]) / 2)),
  };
}

/** A typed length along an axis, and where the middle of the product's underside stands. */
export interface ExactSize {
  axis: number;
  length: number;
  foot: Vector;
}

/**
 * Edits measure a sample of the outermost points, which is exact only square to the axes. For a length that was typed
 * at another angle, whoever has the mesh corrects the placement with `correctionFor`.
 */
export function exactSizeOf(value: Transform, facts: Facts, shown: Parts): ExactSize | undefined {
  if (!value.sizedBy || String(value.sizedAt) !== String(value.modelRotation)) return undefined;
  const { size, foot } = measure(value, facts, shown);
  const axis = SIDES.indexOf(value.sizedBy);
  return { axis, length: size[axis]!, foot };
}

/** Takes a product with these measured bounds to the exact size. */
export function correctionFor({ axis, length, foot }: ExactSize, { min, max }: Facts['bounds']): Matrix {
  const scale = length / (max[axis]! - min[axis]!);
  const shift = vectorOf((each) => foot[each] - scale * (each === 1 ? min[1] : (min[each] + max[each]) / 2));
  return compose(shift, [0, 0, 0], [scale, scale, scale]);
}

function standingAt(foot: Vector, value: Transform, facts: Facts, shown: Parts): Transform {
  const now = measure(value, facts, shown).foot;
  // Round, so that rotating and rotating back gives the default value again.
  return {
    ...value,
    modelTranslation: vectorOf(
      (axis) => Number((value.modelTranslation[axis] + foot[axis] - now[axis]).toFixed(9)) + 0,
    ),
  };
}

const scaled = (value: Transform, by: number): Transform => ({
  ...value,
  modelScale: vectorOf((axis) => value.modelScale[axis] * by),
});
const proportions = (size: Vector): Vector => vectorOf((axis) => size[axis] / Math.hypot(...size));

/** The new file may already include the correction, so keep only what is needed to match the old shape and size. */
function carryOver(value: Transform, { from, to, reconverted, movePoint, before, after }: SourceChange): Transform {
  // A user who picks another unit or up axis wants the resulting size and pose.
  if (reconverted) return movePoint([1, 1, 1]).every((along) => Math.abs(along - 1) < 1e-4) ? value : UNMOVED;
  if (JSON.stringify(value) === JSON.stringify(UNMOVED)) return value;
  const old = measure(value, from, before(parts));
  const sizeOf = (candidate: Transform): Vector => measure(candidate, to, after(parts)).size;
  const misfit = (candidate: Transform): number =>
    Math.hypot(...vectorOf((axis) => proportions(sizeOf(candidate))[axis] - proportions(old.size)[axis]));
  const even = { ...value, modelScale: UNMOVED.modelScale };
  const candidates = [value, even].flatMap((each) => [each, { ...each, modelRotation: UNMOVED.modelRotation }]);
  const best = candidates.reduce((chosen, other) => (misfit(other) < misfit(chosen) - 0.02 ? other : chosen));
  const side = value.sizedBy ? SIDES.indexOf(value.sizedBy) : old.size.indexOf(Math.max(...old.size));
  const resized = value.modelScale.some((scale) => scale !== 1) && sizeOf(best)[side]! > 0;
  return standingAt(old.foot, resized ? scaled(best, old.size[side]! / sizeOf(best)[side]!) : best, to, after(parts));
}

export const transform = defineSlice({
  key: 'transform',
  scope: 'variant',
  baked: true,
  schema,
  defaults: UNMOVED,
  place: matrixOf,
  carryOver,
  affects: (value) => ({ product: matrixOf(value) }),
  describe(value, { facts, read }) {
    const { size, foot } = measure(value, facts, read(parts));
    const lengthOf = (field: string, exact: number): Setting => ({
      field,
      value: Number(exact.toFixed(5)) + 0,
      unit: 'm',
    });
    return [
      ...SIDES.map((side, axis) => lengthOf(side, size[axis]!)),
      ...AXES.map((name, axis) => lengthOf(`position${name}`, foot[axis]!)),
      ...AXES.map((name, axis) => ({ field: `rotation${name}`, value: value.modelRotation[axis] })),
    ];
  },
});

export interface Placed {
  matrix: Matrix;
  exact?: ExactSize;
}

export function placedIn({ facts, read }: Pick<VariantContext, 'facts' | 'read'>): Placed {
  const value = read(transform);
  return { matrix: matrixOf(value), exact: value.sizedAt ? exactSizeOf(value, facts, read(parts)) : undefined };
}

/** Changes the transform about the middle of the product's underside, which stays where it is unless `foot` moves it. */
function change(
  draft: Draft,
  facts: Facts,
  to: (value: Transform, size: Vector) => Transform,
  foot: (now: Vector) => Vector = (now) => now,
): void {
  const value = draft(transform);
  const shown = draft(parts);
  const now = measure(value, facts, shown);
  Object.assign(value, standingAt(foot(now.foot), to(value, now.size), facts, shown));
}

const FLAT_MESSAGES = {
  width: transformMessages.noWidth,
  height: transformMessages.noHeight,
  depth: transformMessages.noDepth,
};

function fit(draft: Draft, facts: Facts, side: (typeof SIDES)[number], wanted: number): void {
  change(draft, facts, (value, size) => {
    const now = size[SIDES.indexOf(side)]!;
    if (now < Math.max(...size) * 1e-6) throw new InvalidInput(FLAT_MESSAGES[side]());
    const turnsParts = draft(parts).movedParts?.some(({ rotation }) => rotation.some(Boolean));
    const isSquare = !turnsParts && value.modelRotation.every((angle) => angle % 90 === 0);
    return { ...scaled(value, wanted / now), sizedBy: side, sizedAt: isSquare ? null : value.modelRotation };
  });
}

const common = { when: [canEdit], together: [transform, parts] };

export const set = defineEdit({
  id: 'transform.set',
  ...common,
  args: z
    .object({
      positionX: metres,
      positionY: metres,
      positionZ: metres,
      rotationX: degrees,
      rotationY: degrees,
      rotationZ: degrees,
      scale: factor,
      scaleX: factor,
      scaleY: factor,
      scaleZ: factor,
    })
    .partial(),
  edit: (draft, args, facts) =>
    change(
      draft,
      facts,
      (value) => ({
        ...value,
        modelRotation: vectorOf((axis) => args[`rotation${AXES[axis]}`] ?? value.modelRotation[axis]),
        modelScale: vectorOf((axis) => args[`scale${AXES[axis]}`] ?? args.scale ?? value.modelScale[axis]),
      }),
      (foot) => vectorOf((axis) => args[`position${AXES[axis]}`] ?? foot[axis]),
    ),
});

export const resize = defineEdit({
  id: 'transform.resize',
  ...common,
  args: z.object({ width: length, height: length, depth: length }).partial(),
  edit(draft, args, facts) {
    const [side, ...others] = SIDES.filter((each) => args[each] !== undefined);
    if (!side || others.length) throw new InvalidInput(transformMessages.oneSideRequired());
    fit(draft, facts, side, args[side]!);
  },
});

export const fitStated = defineEdit({
  id: 'transform.fitStated',
  ...common,
  args: z.object({}),
  edit(draft, _, facts) {
    const { statedWidth, statedHeight, statedDepth } = draft(stated);
    const sides = [statedWidth, statedHeight, statedDepth];
    const longest = Math.max(...sides);
    if (!longest) throw new InvalidInput(transformMessages.noStatedSize());
    const axis = sides.indexOf(longest);
    const lengthOf = (of: Facts): number => measure(draft(transform), of, draft(parts)).size[axis]!;
    // A fringe lies beyond the stated size.
    const whole = lengthOf(facts);
    const body = lengthOf({ ...facts, parts: facts.parts.filter(({ overhang }) => !overhang) });
    fit(draft, facts, SIDES[axis]!, body > 0 ? longest * (whole / body) : longest);
  },
});

export const ground = defineEdit({
  id: 'transform.ground',
  ...common,
  args: z.object({}),
  edit: (draft, _, facts) =>
    change(
      draft,
      facts,
      (value) => value,
      () => [0, 0, 0],
    ),
});

export const reset = defineEdit({
  id: 'transform.reset',
  ...common,
  args: z.object({}),
  edit: (draft) => Object.assign(draft(transform), UNMOVED),
});
