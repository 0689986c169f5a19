import { z } from 'zod';
import type { Vector } from './facts';
import { fromStored, messageSchema, type Message } from './message';

export const METRES_IN = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };
export type Unit = keyof typeof METRES_IN;

/** Fixes that rest on a habit of 3D tools, such as a name, and not on a rule of the format. The user can turn each off. */
export const CONVENTIONS = [
  'hidden',
  'levelsOfDetail',
  'collisionHulls',
  'inwardFaces',
  'colourAlpha',
  'directXNormals',
  'udimTiles',
  'blenderMetal',
  'blackVertexColours',
  'spareImages',
] as const;
export type Convention = (typeof CONVENTIONS)[number];

/** The user's overrides. Each wins over what the file declares and over Plinth's guess. */
export const importOptionsSchema = z.object({
  unit: z.enum(Object.keys(METRES_IN) as Unit[]).optional(),
  up: z.enum(['y', 'z']).optional(),
  /** The conventions that are not followed. */
  ignore: z.array(z.enum(CONVENTIONS)).optional(),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

export const COLOURS = [
  'black',
  'grey',
  'white',
  'beige',
  'brown',
  'red',
  'orange',
  'yellow',
  'green',
  'blue',
  'purple',
  'pink',
] as const;
export type Colour = (typeof COLOURS)[number];

const origin = z.enum(['file', 'guess', 'user']);

/** How a file was read. */
export const conversionSchema = z.object({
  format: z.string(),
  metresPerUnit: z.number(),
  unitFrom: origin,
  up: z.enum(['y', 'z']),
  /** A conversion that an earlier release stored has none. */
  upFrom: origin.optional(),
  /** The unit or up axis that was given goes against a likely one that the file states. */
  overruled: z.enum(['unit', 'up']).optional(),
  /** Names of the files that the model refers to and that were not found. */
  missing: z.array(z.string()),
  /** Those that the file has a case of. One that was followed has a `note`, which is among the warnings too. */
  conventions: z.array(z.object({ name: z.enum(CONVENTIONS), note: messageSchema.optional() })).optional(),
  /** Whatever was left out or approximated, in English. */
  warnings: z.array(z.string()),
  /** The same warnings as messages. A conversion that an earlier release stored has none. */
  warningDetails: z.array(messageSchema).optional(),
});
export type Conversion = z.infer<typeof conversionSchema>;

export function warningsOf({ warnings, warningDetails }: Conversion): Message[] {
  return warningDetails ?? warnings.map(fromStored);
}

/** Of a conversion's warnings, those that say that a file is missing or cannot be used. */
export const lossesAmong = (warnings: readonly Message[]): Message[] =>
  warnings.filter(({ code }) => /missing|unusable|fileEmpty/i.test(code));

export function unitOf(metresPerUnit: number): Unit | undefined {
  return (Object.keys(METRES_IN) as Unit[]).find((unit) => Math.abs(METRES_IN[unit] / metresPerUnit - 1) < 1e-4);
}

/** A product under a centimetre or over ten metres most likely has the wrong unit. */
export function isAbsurd(size: Vector): boolean {
  return Math.max(...size) < 0.01 || Math.max(...size) > 10;
}

/** The size that a model would have in each unit, the nearest to a metre first. */
export function sizesByUnit(size: Vector, metresPerUnit: number): { unit: Unit; size: Vector }[] {
  const unlikeliness = (sides: Vector): number => Math.abs(Math.log(Math.max(...sides)));
  return (Object.keys(METRES_IN) as Unit[])
    .map((unit) => ({ unit, size: size.map((side) => (side / metresPerUnit) * METRES_IN[unit]) as Vector }))
    .toSorted((a, b) => unlikeliness(a.size) - unlikeliness(b.size));
}

/** The `format` of a model that was made from a photo. */
export const FROM_PHOTO = 'photo';
