import { z } from 'zod';
import { baseName } from '../../../contracts/files';
import { presetSchema, slotSchema, type Slot } from '../../../contracts/material';
import type { Message } from '../../../contracts/message';
import { assetSchema } from '../../../contracts/model';
import { colourSchema, fold, line } from '../../../contracts/text';
import { InvalidInput } from '../../../core';

export const finishSettingsSchema = z.object({
  name: line(200).min(1),
  preset: presetSchema,
  color: colourSchema,
  /** The real width of one texture tile. */
  tileMetres: z.number().min(0.001).max(100),
});

/** A material of the company's own, such as a fabric, that can be put on any model. */
export const finishSchema = finishSettingsSchema.extend({
  id: z.uuid(),
  textures: z.partialRecord(slotSchema, assetSchema('(png|jpeg|webp|avif)')),
  swatchFile: assetSchema('webp'),
});
export type Finish = z.infer<typeof finishSchema>;

/** The words that scanners and texture libraries use in the file names of maps. */
const WORDS: [Slot | undefined, RegExp][] = [
  ['normal', /^(normals?|normalgl|nor|nrm|norm)$/],
  ['roughness', /^(roughness|rough|rgh)$/],
  ['metalness', /^(metalness|metallic|metallness)$/],
  ['occlusion', /^(occlusion|ambientocclusion|ao)$/],
  ['emissive', /^(emissive|emission)$/],
  ['baseColor', /^(basecolou?r|colou?r|col|albedo|diffuse|diff)$/],
  [undefined, /^(displacement|disp|height|bump|gloss(iness)?|specular|spec|normaldx|opacity|preview|arm|orm)$/],
];

/**
 * Guesses a map's slot from the last known word in its file name, and defaults to the base colour. Undefined for a kind
 * of map that Plinth does not use.
 */
export function slotOfName(path: string): Slot | undefined {
  const words = fold(baseName(path).replace(/\.[^.]+$/, '')).split(/[^a-z]+/);
  const known = words.flatMap((word) => WORDS.filter(([, pattern]) => pattern.test(word))).at(-1);
  return known ? known[0] : 'baseColor';
}

/** Finds each by its id or its name. */
export function findFinishes<F extends Finish>(
  all: readonly F[],
  wanted: readonly string[],
  unknown: (values: { name: string }) => Message,
): F[] {
  return wanted.map((text) => {
    const finish = all.find(({ id, name }) => id === text || fold(name) === fold(text));
    if (!finish) throw new InvalidInput(unknown({ name: text }));
    return finish;
  });
}
