import { METRES_IN, type ImportOptions, type Unit } from '../contracts/conversion';
import { oneOf } from './usage-error';

export const UNITS = Object.keys(METRES_IN) as Unit[];

export function importOptionsOf({ unit, up }: { unit?: string; up?: string }): ImportOptions {
  return { unit: oneOf('unit', unit, UNITS), up: oneOf('up', up, ['y', 'z'] as const) };
}
