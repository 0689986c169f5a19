// The parts that are selected in the viewport, as the gizmo and the commands see them.
import { transformPoint, vectorOf } from '../../contracts/affine';
import type { PartFacts } from '../../contracts/facts';
import { fold } from '../../contracts/text';
import { placementIn, WORKSPACE, type Fields, type Resolve } from '../../core';
import { parts, shownParts } from '../details/model';
import type { GizmoTarget } from '../transform/api';
import { VIEWPORT } from '../viewport/api';
import { moveOf, movePart, offsetOf, partsNamed } from './model';

/** A part's move snaps to this share of a grid cell. */
const STEP = 0.1;

/** As a command's `part`. Names are preferred, since a macro's keys would mean something else on another model. */
export function selectedPart(get: Resolve): string | number | (string | number)[] | undefined {
  const { scene } = get(WORKSPACE);
  if (!scene) return undefined;
  const { facts } = scene;
  const keys = new Set(get(VIEWPORT).selection.map(({ part }) => part));
  const named = Map.groupBy([...facts.parts, ...facts.groups], ({ name }) => fold(name));
  const selected = facts.parts
    .filter(({ key }) => keys.has(key))
    .map(({ key, name }) => (name && named.get(fold(name))!.every((other) => other.key === key) ? name : key));
  return selected.length > 1 ? selected : selected[0];
}

/** The selected parts, unless they are all that is shown: that is the product, which has its own place and size. */
export function partsToMove(get: Resolve): PartFacts[] {
  const { scene } = get(WORKSPACE);
  const part = selectedPart(get);
  if (!scene || part === undefined) return [];
  const selected = partsNamed(scene.facts, part);
  return shownParts(scene.facts, scene.read(parts)).every((each) => selected.includes(each)) ? [] : selected;
}

export function selectedTarget(get: Resolve): GizmoTarget | undefined {
  const moved = partsToMove(get);
  if (!moved.length) return undefined;
  const scene = get(WORKSPACE).scene!;
  const placement = placementIn(scene);
  const move = moveOf(scene.read(parts), moved, placement);
  const from = transformPoint(placement, move.pivot);
  const offset = offsetOf(move, placement);
  return {
    edit: movePart,
    args: { part: selectedPart(get) },
    pose: { position: vectorOf((axis) => from[axis] + offset[axis]), rotation: move.rotation, scale: move.scale },
    position: { name: 'offset', from },
    step: STEP,
  };
}

export function currentMove(get: Resolve): Fields {
  const target = selectedTarget(get);
  if (!target) return {};
  const { position, rotation, scale } = target.pose;
  const entries = ['X', 'Y', 'Z'].flatMap((name, axis) => [
    [`offset${name}`, position[axis]! - target.position.from[axis]!],
    [`rotation${name}`, rotation[axis]],
    [`scale${name}`, scale[axis]],
  ]);
  return { ...(Object.fromEntries(entries) as Fields), scale: scale[0] };
}
