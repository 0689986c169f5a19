import { METRES_IN, type ImportOptions, type Unit } from '../contracts/conversion';
import { encodingSchema } from '../contracts/text';
import { oneOf, UsageError } from './usage-error';

export const UNITS = Object.keys(METRES_IN) as Unit[];

export function importOptionsOf({ unit, up }: { unit?: string; up?: string }): ImportOptions {
  return { unit: oneOf('unit', unit, UNITS), up: oneOf('up', up, ['y', 'z'] as const) };
}

export function encodingOf({ encoding }: { encoding?: string }): string | undefined {
  if (encoding !== undefined && !encodingSchema.safeParse(encoding).success)
    throw new UsageError(
      `--encoding "${encoding}" is not known. Turkish is windows-1254, Arabic windows-1256 and Western windows-1252.`,
    );
  return encoding;
}
