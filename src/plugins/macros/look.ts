import type { Macro, MacroStep } from './contract/macro';
import { COMMANDS, type Fields, type Resolve } from '../../core';

/** The edits that make up a look, in order. Each takes the settings that its arguments name. */
const SETTERS = ['lighting.setFile', 'lighting.set', 'camera.set', 'shadows.set'];

/** The steps that give any model the lighting, camera and shadows in `settings`. */
export function lookOf(get: Resolve, model: { id: string; name: string }, settings: Fields): Macro {
  // Distances and positions would not fit another model, so only the start view's direction is copied.
  const { minDistance: _limit, cameraPositionX: x, cameraPositionY: _y, cameraPositionZ: _z, ...portable } = settings;
  const values: Fields = {
    ...portable,
    cameraTargetX: null,
    cameraTargetY: null,
    cameraTargetZ: null,
    ...(x === null && { cameraPositionX: null, cameraPositionY: null, cameraPositionZ: null }),
  };
  const custom = settings.hdrEnv === 'custom';
  const steps = SETTERS.flatMap((id): MacroStep[] => {
    const command = get(COMMANDS).find(id);
    if (!command || (id === 'lighting.setFile' && !custom)) return [];
    const names = Object.keys(command.args.shape).filter((name) => name in values);
    return [
      { command: id, args: { ...Object.fromEntries(names.map((name) => [name, values[name]])), variant: 'all' } },
    ];
  });
  return {
    format: 1,
    name: model.name.slice(0, 100).trim() || model.id,
    steps,
    ...(custom && { filesFrom: [model.id] }),
  };
}
