// A request to make a model from a photo, and its result.
import { z } from 'zod';
import { sizeSchema } from './dimensions';
import { extensionOf, isLitter } from '../../../contracts/files';
import { noteMessages, sizeMessages } from './messages';
import { explain } from '../../../contracts/issues';
import { errorFields, warningFields, type Message } from '../../../contracts/message';
import { MAX_NAME_LENGTH } from '../../../contracts/model';
import { line } from '../../../contracts/text';

export const KINDS = ['rug', 'wall-art', 'furniture'] as const;
export type Kind = (typeof KINDS)[number];

export const PHOTO_FORMATS = ['jpg', 'jpeg', 'png', 'webp', 'avif', 'tif', 'tiff', 'gif'];
export const isPhoto = (path: string): boolean => PHOTO_FORMATS.includes(extensionOf(path)) && !isLitter(path);
export const MAX_SIZES = 50;

export const TURNS = [0, 90, 180, 270] as const;
export const SHAPES = ['auto', 'rectangle', 'runner', 'round', 'oval', 'irregular'] as const;
export const BACKGROUNDS = ['auto', 'remove', 'keep'] as const;
export const STYLES = ['canvas', 'framed', 'poster'] as const;
export const FRAMES = ['black', 'white', 'oak', 'walnut', 'gold', 'silver'] as const;
export const ORIENTATIONS = ['photo', 'size'] as const;

/** Each kind reads its own options and ignores the others. */
export const optionsSchema = z.object({
  /** Degrees clockwise, after the photo's own EXIF rotation. */
  turn: z.literal(TURNS),
  shape: z.enum(SHAPES),
  background: z.enum(BACKGROUNDS),
  style: z.enum(STYLES),
  frame: z.enum(FRAMES),
  mat: z.boolean(),
  /** Whether the photo or the size decides between portrait and landscape for wall art. */
  orientation: z.enum(ORIENTATIONS),
});
export type Options = z.infer<typeof optionsSchema>;

export const DEFAULT_OPTIONS: Options = {
  turn: 0,
  shape: 'auto',
  background: 'auto',
  style: 'canvas',
  frame: 'black',
  mat: true,
  orientation: 'photo',
};

/** Drops undefined fields, so that the result can be spread over defaults. */
export const definedFields = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** Fills in the defaults. Choosing a frame implies the framed style. */
export const optionsOf = (given: Partial<Options>): Options => ({
  ...DEFAULT_OPTIONS,
  ...(given.frame && { style: 'framed' }),
  ...definedFields(given),
});

const productSizeSchema = z.object({
  size: sizeSchema,
  /** The variant's name. By default, the size in centimetres. */
  name: line(MAX_NAME_LENGTH).optional(),
  sku: line(100).optional(),
});
export type ProductSize = z.infer<typeof productSizeSchema>;

export const recipeSchema = optionsSchema
  .partial()
  .extend({ kind: z.enum(KINDS), sizes: z.array(productSizeSchema).min(1).max(MAX_SIZES) })
  .refine(
    ({ kind, sizes }) => kind !== 'furniture' || sizes.every(({ size }) => size.height),
    explain(sizeMessages.needsHeight),
  );
export type Recipe = z.infer<typeof recipeSchema>;

/** A warning about one size. `size` is empty when it applies to all of them. */
export const noteSchema = z.object({
  about: z.enum(['cropped', 'hungSideways', 'coarse', 'backgroundKept', 'reshaped']),
  size: z.string(),
  percent: z.number().optional(),
});
export type Note = z.infer<typeof noteSchema>;

export function describeNote({ about, percent = 0 }: Note): Message {
  return about === 'cropped' || about === 'reshaped' ? noteMessages[about]({ percent }) : noteMessages[about]();
}

export const generationSchema = z.object({
  reference: z.string(),
  modelId: z.uuid(),
  state: z.enum(['working', 'done', 'failed']),
  /** Absent while a provider is at work. */
  jobId: z.uuid().optional(),
  ...errorFields,
  ...warningFields,
  /** What was charged. It is refunded on failure. */
  credits: z.int(),
});
export type Generation = z.infer<typeof generationSchema>;
