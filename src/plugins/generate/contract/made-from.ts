// What a variant's model was made from.
import { z } from 'zod';
import type { Facts } from '../../../contracts/facts';
import { cornersSchema } from './corners';
import { sizeSchema, type Size } from './dimensions';
import { KINDS, optionsSchema, photoPathSchema, type Kind, type Options } from './generation';

/** One of the model's uploaded files. */
export const keptPhotoSchema = z.object({ id: z.string().regex(/^[0-9a-f-]{24,36}$/), path: photoPathSchema });
export type KeptPhoto = z.infer<typeof keptPhotoSchema>;

export const madeFromSchema = z.object({
  kind: z.enum(KINDS),
  /** The product's photo. Absent for a model of a release that kept no recipe: it is then the upload's entry. */
  photo: keptPhotoSchema.optional(),
  /** Those that somebody chose. The photo decides the rest. */
  options: optionsSchema.partial(),
  size: sizeSchema,
  /** A photo of this size alone, which it shows in place of the product's. */
  own: z.object({ photo: keptPhotoSchema, corners: cornersSchema.nullable() }).optional(),
});
export type MadeFrom = z.infer<typeof madeFromSchema>;

/** The options that describe one photo, and so do not pass to another. */
export function withoutPhotoOptions(options: Partial<Options>): Partial<Options> {
  const { corners: _corners, turn: _turn, background: _background, ...look } = options;
  return look;
}

const PAINTS: Record<string, Options['frame']> = {
  '1f1f21': 'black',
  ecebe7: 'white',
  dcb66b: 'gold',
  cfd1d4: 'silver',
};

/** The kind and style that a model's materials show. Undefined for one that is no rug or wall art of Plinth's. */
export function lookIn({ materials }: Facts): { kind: Kind; options: Partial<Options> } | undefined {
  const has = (...names: string[]): boolean => names.every((name) => materials.some((each) => each.name === name));
  if (has('Pile', 'Backing')) return { kind: 'rug', options: {} };
  if (has('Canvas', 'Stretcher')) return { kind: 'wall-art', options: { style: 'canvas' } };
  if (has('Print', 'Paper')) return { kind: 'wall-art', options: { style: 'poster' } };
  if (!has('Print', 'Frame')) return undefined;
  const { surface, maps } = materials.find(({ name }) => name === 'Frame')!;
  // The two woods differ in nothing else that the facts hold.
  const wood = surface.roughness > 0.55 ? 'oak' : 'walnut';
  const frame = maps.baseColor ? wood : PAINTS[surface.color];
  return { kind: 'wall-art', options: { style: 'framed', mat: has('Mat'), ...(frame && { frame }) } };
}

const toMillimetre = (metres: number): number => Number(metres.toFixed(3));

/** Whether a picture hangs with its sides swapped, to suit its photo. */
export const isTurned = ({ size: [width, height] }: Facts, size: Size): boolean =>
  (width - height) * (size.width - Math.max(size.length, size.height ?? 0)) < 0;

/** What a size measures once its model is scaled along the three axes. */
export function scaledSize({ kind, size }: MadeFrom, facts: Facts, [x, y, z]: readonly [number, number, number]): Size {
  const turned = kind === 'wall-art' && isTurned(facts, size);
  const [across, up] = turned ? [y, x] : [x, y];
  const standsOnLength = kind === 'wall-art' && size.length > (size.height ?? 0);
  const [alongLength, alongHeight] = standsOnLength ? [up, z] : [z, up];
  const scaled = (side: number, by: number): number => (by === 1 ? side : toMillimetre(side * by));
  const width = scaled(size.width, across);
  const length = scaled(size.length, alongLength);
  return {
    width,
    length,
    ...(size.height && { height: scaled(size.height, alongHeight) }),
    ...(size.shape && { shape: width === length ? size.shape : 'oval' }),
  };
}
