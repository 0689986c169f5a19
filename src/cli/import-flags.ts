import { CONVENTIONS, METRES_IN, type ImportOptions, type Unit } from '../contracts/conversion';
import { encodingSchema } from '../contracts/text';
import { oneOf, UsageError } from './usage-error';

export const UNITS = Object.keys(METRES_IN) as Unit[];

export const IMPORT_FLAGS = {
  unit: { type: 'string' },
  up: { type: 'string' },
  ignore: { type: 'string', multiple: true },
} as const;
export const IMPORT_USAGE = '[--unit m|cm|mm|in|ft] [--up y|z] [--ignore CONVENTION,...]';

export function importOptionsOf({
  unit,
  up,
  ignore,
}: {
  unit?: string;
  up?: string;
  ignore?: string[];
}): ImportOptions {
  const ignored = ignore?.flatMap((list) => list.split(',')).map((name) => oneOf('ignore', name.trim(), CONVENTIONS));
  return {
    unit: oneOf('unit', unit, UNITS),
    up: oneOf('up', up, ['y', 'z'] as const),
    ignore: ignored && CONVENTIONS.filter((name) => ignored.includes(name)),
  };
}

export function encodingOf({ encoding }: { encoding?: string }): string | undefined {
  if (encoding !== undefined && !encodingSchema.safeParse(encoding).success)
    throw new UsageError(
      `--encoding "${encoding}" is not known. Turkish is windows-1254, Arabic windows-1256 and Western windows-1252.`,
    );
  return encoding;
}
