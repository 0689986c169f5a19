// What differs between two documents, setting by setting, for a person to read.
import { compareStructural } from 'mobx';
import { z } from 'zod';
import type { SceneDocument } from '../contracts/document';
import { contextOf, storedSlice, type FactsOf } from './document';
import type { Setting, Slice, VariantContext } from './slice';

export interface Difference extends Omit<Setting, 'value'> {
  /** Absent for a value that is a structure, or that one side lacks. */
  from?: unknown;
  to?: unknown;
}

const isPlain = (value: unknown): boolean => [value].flat().every((item) => item === null || typeof item !== 'object');

export const settingKey = ({ field, of }: Omit<Setting, 'value'>): string => JSON.stringify([field, of]);

function settingsOf(slice: Slice, context: VariantContext): Map<string, Setting> {
  const value = context.read(slice);
  const fields = (): Setting[] =>
    Object.entries(slice.schema.shape).map(([field, schema]) => ({
      field,
      value: value[field],
      ...((schema as z.ZodType).meta()?.unit === 'm' && { unit: 'm' }),
    }));
  return new Map((slice.describe?.(value, context) ?? fields()).map((setting) => [settingKey(setting), setting]));
}

/** For one slice of a variant that both documents have. */
export function differencesIn(
  slice: Slice,
  variant: number,
  [before, after]: [SceneDocument, SceneDocument],
  factsOf: FactsOf,
): Difference[] {
  if (compareStructural(storedSlice(before, slice, variant), storedSlice(after, slice, variant))) return [];
  const old = settingsOf(slice, contextOf(before, variant, factsOf));
  const now = settingsOf(slice, contextOf(after, variant, factsOf));
  return [...new Map([...old, ...now])].flatMap(([key, { field, of, unit }]) => {
    const name = { field, ...(of !== undefined && { of }), ...(unit && { unit }) };
    const from = old.get(key)?.value;
    const to = now.get(key)?.value;
    if (compareStructural(from, to)) return [];
    return isPlain(from) && isPlain(to) ? { ...name, from, to } : name;
  });
}
