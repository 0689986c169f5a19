import type { z } from 'zod';
import type { SceneDocument } from '../../contracts/document';
import { COMMANDS, readSlice, type Edit, type Resolve } from '../../core';
import { camera, set as setCamera, settingsFor, type Camera } from '../camera/model';
import { lighting, set as setLighting, setFile } from '../lighting/model';
import { set as setShadows, shadows } from '../shadows/model';
import type { Macro, MacroStep } from './contract/macro';

/** Distances and positions would not fit another model, so only the start view's direction is copied. */
function portable(value: Camera): Partial<Camera> {
  const { minDistance: _limit, cameraPositionX, cameraPositionY: _y, cameraPositionZ: _z, ...rest } = value;
  return {
    ...rest,
    ...settingsFor('Target', undefined),
    ...(cameraPositionX === null && settingsFor('Position', undefined)),
  };
}

/** The steps that give any model the lighting, camera and shadows of one variant, as far as their plugins are on. */
export function lookOf(
  get: Resolve,
  model: { id: string; name: string },
  document: SceneDocument,
  variant: number,
): Macro {
  const step = <S extends z.ZodObject>(edit: Edit<S>, args: z.input<S>): MacroStep[] =>
    get(COMMANDS).find(edit.id) ? [{ command: edit.id, args: { ...edit.args.parse(args), variant: 'all' } }] : [];
  const { hdrFile, hdrName, ...light } = readSlice(document, lighting, variant);
  const upload = light.hdrEnv === 'custom' && hdrFile ? step(setFile, { hdrFile, hdrName }) : [];
  return {
    format: 1,
    name: model.name.slice(0, 100).trim() || model.id,
    steps: [
      ...upload,
      ...step(setLighting, light),
      ...step(setCamera, portable(readSlice(document, camera, variant))),
      ...step(setShadows, readSlice(document, shadows, variant)),
    ],
    ...(upload.length > 0 && { filesFrom: [model.id] }),
  };
}
