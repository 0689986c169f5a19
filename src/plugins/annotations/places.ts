import type { VariantContext } from '../../core';
import { anchorNear, pickAt, type Picked, type Stage } from '../../stage';
import { piecesOf } from '../../stage/parts';
import { unmoved, type Place } from './model';

const TRIES = 60;
const GOLDEN_ANGLE = 2.4;

export function placeOf(
  { sourceToWorld, view, player, model }: Stage,
  { mesh, point, normal }: Picked,
  context: VariantContext,
): Place {
  const toSource = sourceToWorld.clone().invert();
  // Pins are stored for the product at rest, and an animation may have moved this part.
  const anchor = player && player.index !== null && anchorNear([mesh], point);
  const atRest = anchor ? player.atRest(anchor) : point;
  const part = [...piecesOf(model!)].find(([, pieces]) => pieces.some((piece) => piece.mesh === mesh))?.[0];
  // Mostly the current camera direction, from which the point is known to be visible.
  const facing = view.camera.position.clone().sub(point).normalize().addScaledVector(normal, 0.5);
  const { x, y, z } = atRest.clone().applyMatrix4(toSource);
  const place = {
    x,
    y,
    z,
    facing: facing.transformDirection(toSource).toArray(),
    ...(part !== undefined && part >= 0 && { part }),
  };
  return unmoved(place, context);
}

/** The surface nearest the middle of the picture that no pin covers yet. */
export function freePlace(stage: Stage, context: VariantContext): Place | undefined {
  const { product, view, hotspots } = stage;
  const taken = hotspots?.list.map((hotspot) => hotspots.pointOf(hotspot).project(view.camera)) ?? [];
  for (let step = 0; step < TRIES + taken.length * 2; step++) {
    const reach = 0.075 * Math.sqrt(step);
    const x = (reach * Math.cos(step * GOLDEN_ANGLE)) / view.camera.aspect;
    const y = reach * Math.sin(step * GOLDEN_ANGLE);
    if (taken.some((pin) => Math.hypot((pin.x - x) * view.camera.aspect, pin.y - y) < 0.09)) continue;
    const picked = pickAt(product, view.camera, x, y);
    if (picked) return placeOf(stage, picked, context);
  }
  return undefined;
}
