import { COMMANDS, declaredFiles, PLUGINS, possibleFiles, type Resolve } from '../../core';
import type { MacroStep } from './contract/macro';

/** The uploaded files that a step's arguments name. An outside plugin's command declares none, and may still take one. */
export function filesOfStep(get: Resolve, { command: id, args }: MacroStep): string[] {
  const command = get(COMMANDS).find(id);
  const owner = command && get(PLUGINS).running.find(({ commands }) => commands?.includes(command));
  if (!owner || owner.slices?.some(({ outside }) => outside)) return possibleFiles(args);
  return declaredFiles(command.args, args);
}
