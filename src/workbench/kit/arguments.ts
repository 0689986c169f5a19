import { describeFields, type FieldDescription } from '../../contracts/fields';
import type { Command } from '../../core';

export type Argument = FieldDescription;

const known = new WeakMap<Command, Argument[]>();

export function describeArguments(command: Command): Argument[] {
  if (!known.has(command)) known.set(command, describeFields(command.args));
  return known.get(command)!;
}
