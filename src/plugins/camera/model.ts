import { z } from 'zod';
import { meanScale } from '../../contracts/affine';
import type { Facts } from '../../contracts/facts';
import { explain } from '../../contracts/issues';
import { canEdit, defineEdit, defineSlice, placementOf, PLUGINS, WORKSPACE, type Resolve } from '../../core';
import { cameraMessages } from './messages';

/** In source coordinates. Null until a user sets a start view. */
const coordinate = z.number().min(-1e6).max(1e6).nullable();
/** The product's diagonal divided by the camera's offset from its centre, along one axis. */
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
  cameraXpositionFactor: factor,
  cameraYpositionFactor: factor,
  cameraZpositionFactor: factor,
});
export type Camera = z.infer<typeof schema>;

const AUTOMATIC_START = {
  cameraPositionX: null,
  cameraPositionY: null,
  cameraPositionZ: null,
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
    const centre = (bounds.min[at]! + bounds.max[at]!) / 2;
    const given = position[at];
    value[`cameraPosition${axis}`] =
      given === undefined ? centre + diagonal / value[`camera${axis}positionFactor`] : given;
    if (typeof given === 'number') value[`camera${axis}positionFactor`] = diagonal / (given - centre || LEAST_OFFSET);
  });
}

export const camera = defineSlice({
  key: 'camera',
  scope: 'model',
  schema,
  defaults: {
    fov: 60,
    minDistance: 0,
    disableHorizontalRotation: false,
    disableVerticalRotation: false,
    autoRotate: false,
    autoRotateSpeed: 20,
    ...AUTOMATIC_START,
  },
  carryOver(before, { movePoint, scale, to }) {
    const value = { ...before, minDistance: before.minDistance * scale };
    const { cameraPositionX: x, cameraPositionY: y, cameraPositionZ: z } = value;
    if (x !== null && y !== null && z !== null) placeStart(value, movePoint([x, y, z]), to);
    return value;
  },
});

export const set = defineEdit({
  id: 'camera.set',
  args: schema.partial(),
  when: [canEdit],
  edit(draft, args, facts) {
    const value = Object.assign(draft(camera), args);
    if (Object.keys(args).some((name) => /Position|Factor/.test(name)))
      placeStart(
        value,
        AXES.map((axis) => args[`cameraPosition${axis}`]),
        facts,
      );
  },
});

function scaleOf(get: Resolve): number {
  const { scene } = get(WORKSPACE);
  return scene ? meanScale(placementOf(scene.document, get(PLUGINS).all('slices'), scene.variant)) : 1;
}

/** Sets `minDistance` in world metres. `scale` is the product's size relative to its source. */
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
  edit: (draft) => (draft(camera).autoRotate = !draft(camera).autoRotate),
});

export const clearStart = defineEdit({
  id: 'camera.clearStart',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(camera), AUTOMATIC_START),
});
