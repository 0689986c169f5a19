import { z } from 'zod';
import { metresIn } from '../../contracts/length';
import { lengthMessages } from '../../contracts/messages';
import {
  canEdit,
  COMMANDS,
  defineAction,
  InvalidInput,
  WORKSPACE,
  type Action,
  type Fields,
  type Resolve,
} from '../../core';
import { PREFERENCES } from '../../services';
import { lengthUnit, unitSchema } from '../../workbench/kit';
import { productBounds, productSize } from '../details/api';
import { hasStage } from '../viewport/api';
import { resize, SIDES, transform } from './model';
import { figureHeight, figureHeightSchema, TOOLS, type ToggleName, type Gizmo } from './tools';

const chooser = (gizmo: Gizmo): Action =>
  defineAction({ id: `transform.${gizmo}`, when: [canEdit, hasStage], run: (_, get) => get(TOOLS).choose(gizmo) });
export const gizmos = { move: chooser('move'), rotate: chooser('rotate'), scale: chooser('scale') };

const toggle = (name: ToggleName): Action =>
  defineAction({
    id: `transform.${name}`,
    args: z.object({ on: z.boolean().optional() }),
    when: [hasStage],
    current: (get) => ({ on: get(TOOLS)[name] }),
    run: ({ on }, get) => get(TOOLS).toggle(name, on),
  });
export const toggles = {
  grid: toggle('grid'),
  snap: toggle('snap'),
  dimensions: toggle('dimensions'),
  figure: toggle('figure'),
};

export const makeSize = defineAction({
  id: 'transform.makeSize',
  args: z.object({ side: z.enum(SIDES), length: z.string().min(1).max(50) }),
  when: [canEdit],
  run({ side, length }, get) {
    const metres = metresIn(length, get(PREFERENCES).get(lengthUnit));
    if (metres <= 0) throw new InvalidInput(lengthMessages.unreadable({ text: length }));
    return get(COMMANDS).execute(resize, { [side]: metres });
  },
});

export const setUnit = defineAction({
  id: 'transform.setUnit',
  args: z.object({ unit: unitSchema }),
  run: ({ unit }, get) => get(PREFERENCES).set(lengthUnit, unit),
});

export const setFigureHeight = defineAction({
  id: 'transform.setFigureHeight',
  args: z.object({ figureHeight: figureHeightSchema }),
  current: (get) => ({ figureHeight: get(PREFERENCES).get(figureHeight) }),
  run: (args, get) => get(PREFERENCES).set(figureHeight, args.figureHeight),
});

export function currentSize(get: Resolve): Fields {
  const [width, height, depth] = productSize(get);
  return { width, height, depth };
}

export function currentPose(get: Resolve): Fields {
  const { scene } = get(WORKSPACE);
  const bounds = productBounds(get);
  if (!scene || !bounds) return {};
  const {
    modelRotation: [rotationX, rotationY, rotationZ],
    modelScale: [scaleX, scaleY, scaleZ],
  } = scene.read(transform);
  const { min, max } = bounds;
  return {
    positionX: (min[0] + max[0]) / 2,
    positionY: min[1],
    positionZ: (min[2] + max[2]) / 2,
    rotationX,
    rotationY,
    rotationZ,
    scale: scaleX,
    scaleX,
    scaleY,
    scaleZ,
  };
}
