import { z } from 'zod';
import { meanScale, vectorOf } from '../../contracts/affine';
import type { Facts, Vector } from '../../contracts/facts';
import { explain } from '../../contracts/issues';
import { DEFAULT_FOV } from '../../contracts/studio';
import { canEdit, defineEdit, defineSlice, isEqual, placementOf, WORKSPACE, type Resolve } from '../../core';
import { cameraMessages } from './messages';

/** In the coordinates of the original's source. Null until a user sets a start view. */
const coordinate = z.number().min(-1e6).max(1e6).nullable();
/** The product's diagonal divided by the camera's offset from what it looks at, along one axis. */
const factor = z.number().refine((value) => value !== 0, explain(cameraMessages.zeroFactor));

const schema = z.object({
  fov: z.number().min(1).max(90).meta({ step: 1 }),
  /** In source metres, so that it scales with the product. With zero, the limit follows from the product's size. */
  minDistance: z.number().min(0).max(1e6),
  disableHorizontalRotation: z.boolean(),
  disableVerticalRotation: z.boolean(),
  autoRotate: z.boolean(),
  /** Degrees a second. */
  autoRotateSpeed: z.number().min(5).max(90).meta({ step: 5 }),
  cameraPositionX: coordinate,
  cameraPositionY: coordinate,
  cameraPositionZ: coordinate,
  /** What the start view looks at. Null for the product's centre. */
  cameraTargetX: coordinate,
  cameraTargetY: coordinate,
  cameraTargetZ: coordinate,
  cameraXpositionFactor: factor,
  cameraYpositionFactor: factor,
  cameraZpositionFactor: factor,
});
export type Camera = z.infer<typeof schema>;

const AUTOMATIC_START = {
  cameraPositionX: null,
  cameraPositionY: null,
  cameraPositionZ: null,
  cameraTargetX: null,
  cameraTargetY: null,
  cameraTargetZ: null,
  cameraXpositionFactor: 2,
  cameraYpositionFactor: -14,
  cameraZpositionFactor: 1.5,
};

const AXES = ['X', 'Y', 'Z'] as const;
/** Avoids an infinite factor for a camera that is exactly on an axis. */
const LEAST_OFFSET = 1e-6;

/** Keeps the position and the factors in sync. On each axis a given position wins, and otherwise the factor does. */
function placeStart(value: Camera, position: (number | null | undefined)[], { bounds, size }: Facts): void {
  const diagonal = Math.hypot(...size);
  AXES.forEach((axis, at) => {
    const target = value[`cameraTarget${axis}`] ?? (bounds.min[at]! + bounds.max[at]!) / 2;
    const given = position[at];
    value[`cameraPosition${axis}`] =
      given === undefined ? target + diagonal / value[`camera${axis}positionFactor`] : given;
    if (typeof given === 'number') value[`camera${axis}positionFactor`] = diagonal / (given - target || LEAST_OFFSET);
  });
}

type Extent = Pick<Facts, 'bounds' | 'size'>;

const centreOf = ({ bounds }: Extent): Vector => vectorOf((axis) => (bounds.min[axis] + bounds.max[axis]) / 2);
const growthOf = (from: Extent, to: Extent): number => Math.hypot(...to.size) / Math.hypot(...from.size) || 1;

/** The place from which `to` looks as `from` does from `point`. */
export function sameViewOf(point: Vector, from: Extent, to: Extent): Vector {
  return vectorOf((axis) => centreOf(to)[axis] + (point[axis] - centreOf(from)[axis]) * growthOf(from, to));
}

function pointOf(value: Camera, name: 'Position' | 'Target'): Vector | undefined {
  const point = AXES.map((axis) => value[`camera${name}${axis}`]);
  return point.includes(null) ? undefined : (point as Vector);
}

/** A point, or none, as its three settings. */
export const settingsFor = (name: 'Position' | 'Target', point: Vector | undefined): Partial<Camera> =>
  Object.fromEntries(AXES.map((axis, at) => [`camera${name}${axis}`, point?.[at] ?? null]));

/** The same settings for another source, whose points `move` gives. */
function movedTo(before: Camera, move: (point: Vector) => Vector, from: Facts, to: Facts): Camera {
  const start = pointOf(before, 'Position');
  const target = pointOf(before, 'Target');
  const value = {
    ...before,
    ...settingsFor('Target', target && move(target)),
    minDistance: before.minDistance * growthOf(from, to),
  };
  if (start) placeStart(value, move(start), to);
  return value;
}

/** Whether the position and the factors agree for this source. Releases up to 190e4cd stored them for any variant's. */
function isStatedFor(value: Camera, facts: Facts): boolean {
  const start = pointOf(value, 'Position');
  if (!start || pointOf(value, 'Target')) return false;
  const byFactors = { ...value };
  placeStart(byFactors, [], facts);
  const [x, y, z] = pointOf(byFactors, 'Position')!;
  return Math.hypot(x - start[0], y - start[1], z - start[2]) < Math.hypot(...facts.size) * 1e-4;
}

export const camera = defineSlice({
  key: 'camera',
  scope: 'model',
  schema,
  defaults: {
    fov: DEFAULT_FOV,
    minDistance: 0,
    disableHorizontalRotation: false,
    disableVerticalRotation: false,
    autoRotate: false,
    autoRotateSpeed: 20,
    ...AUTOMATIC_START,
  },
  poster: (value) => ({
    view: {
      fov: value.fov,
      minDistance: value.minDistance,
      position: pointOf(value, 'Position'),
      target: pointOf(value, 'Target'),
    },
  }),
  carryOver(before, { movePoint, scale, from, to }) {
    const centre = movePoint(centreOf(from));
    const moved = { bounds: { min: centre, max: centre }, size: vectorOf((axis) => from.size[axis] * scale) };
    return movedTo(before, (point) => sameViewOf(movePoint(point), moved, to), from, to);
  },
  // A variant with another model is framed as the original is, whatever its size.
  present(stored, { facts, original }) {
    if (isEqual(facts.bounds, original.bounds) || isStatedFor(stored, facts)) return stored;
    return movedTo(stored, (point) => sameViewOf(point, original, facts), original, facts);
  },
  describe: (value) =>
    Object.entries(value).flatMap(([field, each]) =>
      field.endsWith('Factor')
        ? []
        : { field, value: each, ...(/Position|Target|Distance/.test(field) && { unit: 'm' as const }) },
    ),
});

export const set = defineEdit({
  id: 'camera.set',
  args: schema.partial(),
  when: [canEdit],
  edit(draft, args) {
    const value = Object.assign(draft(camera), args);
    const facts = draft.variants.factsOf(0);
    const gives = (names: RegExp): boolean => Object.keys(args).some((name) => names.test(name));
    if (gives(/Target/)) {
      // One null clears the target, and an axis that was never set is the centre's.
      const cleared = AXES.some((axis) => args[`cameraTarget${axis}`] === null);
      const target = vectorOf((axis) => value[`cameraTarget${AXES[axis]}`] ?? centreOf(facts)[axis]);
      Object.assign(value, settingsFor('Target', cleared ? undefined : target));
      const start = pointOf(value, 'Position');
      if (start && !gives(/Factor/)) placeStart(value, start, facts);
    }
    if (gives(/Position|Factor/))
      placeStart(
        value,
        AXES.map((axis) => args[`cameraPosition${axis}`]),
        facts,
      );
  },
});

function scaleOf(get: Resolve): number {
  const { scene } = get(WORKSPACE);
  if (!scene) return 1;
  const { facts, original } = scene.context;
  return meanScale(placementOf(scene.document, scene.slices, scene.variant)) * growthOf(original, facts);
}

/** Sets `minDistance` in world metres. `scale` is the product's size relative to the original's source. */
export const limitZoom = defineEdit({
  id: 'camera.limitZoom',
  args: z.object({ minDistance: schema.shape.minDistance, scale: z.number().positive().optional() }),
  hidden: true,
  when: [canEdit],
  context: (get) => ({ scale: scaleOf(get) }),
  current: (get) => ({ minDistance: (get(WORKSPACE).scene?.read(camera).minDistance ?? 0) * scaleOf(get) }),
  edit: (draft, { minDistance, scale = 1 }) => (draft(camera).minDistance = minDistance / scale),
});

export const toggleAutoRotate = defineEdit({
  id: 'camera.toggleAutoRotate',
  args: z.object({}),
  when: [canEdit],
  outcome: (read) => ({ command: set.id, args: { autoRotate: read(camera).autoRotate } }),
  edit: (draft) => (draft(camera).autoRotate = !draft(camera).autoRotate),
});

export const clearStart = defineEdit({
  id: 'camera.clearStart',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(camera), AUTOMATIC_START),
});
