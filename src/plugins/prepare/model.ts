import { z } from 'zod';
import { IDENTITY, invert, meanScale, transformPoint, vectorOf, type Matrix } from '../../contracts/affine';
import { counterpart, wasPrepared, type Facts, type PartFacts, type Vector } from '../../contracts/facts';
import { canEdit, defineEdit, defineSlice, InvalidInput, isEqual } from '../../core';
import {
  boxOf,
  findParts,
  matricesOf,
  partArgument,
  parts,
  withoutShift,
  type Move,
  type Parts,
} from '../details/model';
import { matrixOf, transform } from '../transform/model';
import { prepareMessages } from './contract/messages';

const AXES = ['X', 'Y', 'Z'] as const;
const UNMOVED: Pick<Move, 'offset' | 'rotation' | 'scale'> = {
  offset: [0, 0, 0],
  rotation: [0, 0, 0],
  scale: [1, 1, 1],
};

/** It stores nothing, since splits and flips are in the source. It names those that a new source lacks. */
export const prepared = defineSlice({
  key: 'prepared',
  scope: 'variant',
  internal: true,
  schema: z.object({}),
  defaults: {},
  carryOver(value, { from, to, lose }) {
    for (const part of from.parts.filter(wasPrepared)) {
      const match = counterpart(part, from.parts, to.parts);
      if (part.splitFrom !== undefined && !match) lose('prepare.lostSplit', part.name);
      else if (part.flipped && !match?.flipped) lose('prepare.lostFlip', part.name || String(part.key + 1));
    }
    return value;
  },
});

/** A part or a group by its name or key, or several. It may be left out where some are selected, or the model has one. */
export const partsArgument = z.union([partArgument, z.array(partArgument).min(1)]).optional();

export function partsNamed(facts: Facts, wanted: z.output<typeof partsArgument>): PartFacts[] {
  if (wanted === undefined && facts.parts.length > 1) throw new InvalidInput(prepareMessages.partRequired());
  const found = new Set(wanted === undefined ? facts.parts : [wanted].flat().flatMap((each) => findParts(facts, each)));
  return facts.parts.filter((part) => found.has(part));
}

const isUnturned = ({ rotation, scale }: Move): boolean =>
  isEqual(rotation, UNMOVED.rotation) && isEqual(scale, UNMOVED.scale);

/** Whether two transforms differ only by an even scale, as a resize makes. */
const haveSameAxes = (a: Matrix, b: Matrix): boolean =>
  a.slice(0, 12).every((value, at) => Math.abs(value / meanScale(a) - b[at]! / meanScale(b)) < 1e-6);

/**
 * The move that these parts' values belong to. It is a new one, about their middle as they now stand, if they were last
 * moved with other parts, or the product was turned since.
 */
export function moveOf({ movedParts = [] }: Parts, moved: readonly PartFacts[], placement: Matrix): Move {
  const keys = moved.map(({ key }) => key);
  const axes = [...withoutShift(placement)];
  const last = movedParts.findLast((move) => move.parts.some((key) => keys.includes(key)));
  if (last?.parts.length === keys.length && keys.every((key) => last.parts.includes(key))) {
    if (haveSameAxes(last.axes, axes) || isUnturned(last)) return last;
  }
  const matrices = matricesOf(movedParts);
  const { min, max } = boxOf(moved, ({ key }) => matrices.get(key) ?? IDENTITY);
  return { ...UNMOVED, parts: keys, axes, pivot: vectorOf((axis) => (min[axis] + max[axis]) / 2 || 0) };
}

/** How far a move shifts its parts, in real metres along the product's axes. */
export const offsetOf = ({ offset }: Move, placement: Matrix): Vector =>
  transformPoint(withoutShift(placement), offset);

function setMoves(value: Parts, moves: Move[]): void {
  const kept = moves.filter((move) => move.parts.length && !(isUnturned(move) && move.offset.every((each) => !each)));
  if (kept.length) value.movedParts = kept;
  else delete value.movedParts;
}

const metres = z.number().min(-1000).max(1000).meta({ unit: 'm' });
const degrees = z.number().min(-360).max(360).meta({ step: 1 });
const factor = z.number().min(0.001).max(1000);
const common = { when: [canEdit], together: [parts], sameSize: true };

export const movePart = defineEdit({
  id: 'prepare.movePart',
  ...common,
  args: z
    .object({
      part: partsArgument,
      offsetX: metres,
      offsetY: metres,
      offsetZ: metres,
      rotationX: degrees,
      rotationY: degrees,
      rotationZ: degrees,
      scale: factor,
      scaleX: factor,
      scaleY: factor,
      scaleZ: factor,
    })
    .partial(),
  edit(draft, args, facts) {
    const value = draft(parts);
    const placement = matrixOf(draft(transform));
    const old = moveOf(value, partsNamed(facts, args.part), placement);
    const offset = vectorOf((axis) => args[`offset${AXES[axis]}`] ?? offsetOf(old, placement)[axis]);
    const inSource = transformPoint(invert(withoutShift(placement)), offset);
    const move: Move = {
      ...old,
      axes: isUnturned(old) ? [...withoutShift(placement)] : old.axes,
      // Rounded, so that moving and moving back leaves no move.
      offset: vectorOf((axis) => Number(inSource[axis].toFixed(9)) + 0),
      rotation: vectorOf((axis) => (args[`rotation${AXES[axis]}`] ?? old.rotation[axis]) + 0),
      scale: vectorOf((axis) => args[`scale${AXES[axis]}`] ?? args.scale ?? old.scale[axis]),
    };
    const moves = value.movedParts ?? [];
    setMoves(value, moves.includes(old) ? moves.with(moves.indexOf(old), move) : [...moves, move]);
  },
});

export const putBack = defineEdit({
  id: 'prepare.putBack',
  ...common,
  args: z.object({ part: partsArgument }),
  edit(draft, args, facts) {
    const value = draft(parts);
    const keys = partsNamed(facts, args.part).map(({ key }) => key);
    const without = (move: Move): Move => ({ ...move, parts: move.parts.filter((key) => !keys.includes(key)) });
    setMoves(value, (value.movedParts ?? []).map(without));
  },
});
