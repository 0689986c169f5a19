import { z } from 'zod';
import { canEdit, defineEdit, defineSlice } from '../../core';

/** In metres. Null until a user sets a start view. */
const coordinate = z.number().min(-1e6).max(1e6).nullable();
/** The product's diagonal over the camera's offset from its centre, along one axis. */
const factor = z.number().refine((value) => value !== 0, 'Must not be zero');

const schema = z.object({
  fov: z.number().min(1).max(90).meta({ step: 1 }),
  /** In metres. Zero leaves it to the product's size. */
  minDistance: z.number().min(0).max(1e6),
  disableHorizontalRotation: z.boolean(),
  disableVerticalRotation: z.boolean(),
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

export const camera = defineSlice({
  key: 'camera',
  scope: 'model',
  schema,
  defaults: {
    fov: 60,
    minDistance: 0,
    disableHorizontalRotation: false,
    disableVerticalRotation: false,
    ...AUTOMATIC_START,
  },
});

const AXES = ['X', 'Y', 'Z'] as const;
/** A camera exactly on an axis would need an endless factor. */
const LEAST_OFFSET = 1e-6;

export const set = defineEdit({
  id: 'camera.set',
  args: schema.partial(),
  when: [canEdit],
  // The factors and the position say the same thing, so setting either sets the other.
  edit(draft, args, { bounds, size }) {
    const value = Object.assign(draft(camera), args);
    const diagonal = Math.hypot(...size);
    const given = (part: 'Position' | 'Factor'): boolean => Object.keys(args).some((name) => name.includes(part));
    if (!given('Position') && !given('Factor')) return;
    AXES.forEach((axis, at) => {
      const centre = (bounds.min[at]! + bounds.max[at]!) / 2;
      const position = args[`cameraPosition${axis}`];
      if (position === undefined)
        value[`cameraPosition${axis}`] = centre + diagonal / value[`camera${axis}positionFactor`];
      else if (position !== null) value[`camera${axis}positionFactor`] = diagonal / (position - centre || LEAST_OFFSET);
    });
  },
});

export const clearStart = defineEdit({
  id: 'camera.clearStart',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(camera), AUTOMATIC_START),
});
