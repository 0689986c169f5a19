// A request to make a model from a photo, and its result.
import { z } from 'zod';
import { sizeSchema } from './dimensions';
import { extensionOf, isLitter } from '../../../contracts/files';
import { cornersSchema } from './corners';
import { sizeMessages } from './messages';
import { explain } from '../../../contracts/issues';
import { errorFields, warningFields } from '../../../contracts/message';
import { MAX_NAME_LENGTH } from '../../../contracts/model';
import { line } from '../../../contracts/text';

export const KINDS = ['rug', 'wall-art', 'furniture'] as const;
export type Kind = (typeof KINDS)[number];

/** Plinth makes rugs and wall art itself, so only the first making is charged. A provider is paid each time. */
export const isFreeToChange = (kind: Kind): boolean => kind !== 'furniture';

export const PHOTO_FORMATS = ['jpg', 'jpeg', 'png', 'webp', 'avif', 'tif', 'tiff', 'gif'];
export const isPhoto = (path: string): boolean => PHOTO_FORMATS.includes(extensionOf(path)) && !isLitter(path);
export const MAX_SIZES = 50;

export const TURNS = [0, 90, 180, 270] as const;
export const SHAPES = ['auto', 'rectangle', 'runner', 'round', 'oval', 'irregular'] as const;
export const BACKGROUNDS = ['auto', 'remove', 'keep'] as const;
export const STYLES = ['canvas', 'framed', 'poster'] as const;
export const FRAMES = ['black', 'white', 'oak', 'walnut', 'gold', 'silver'] as const;
/** `photo` is the frame that the photo shows, or black if it shows none. */
export const FRAME_CHOICES = ['photo', ...FRAMES] as const;
export const ORIENTATIONS = ['photo', 'size'] as const;

/** Each kind reads its own options and ignores the others. */
export const optionsSchema = z.object({
  /** Without them, Plinth looks for the product. */
  corners: cornersSchema.nullable(),
  /** Degrees clockwise, after the photo's own EXIF rotation and after the corners are cut out. */
  turn: z.literal(TURNS),
  shape: z.enum(SHAPES),
  background: z.enum(BACKGROUNDS),
  style: z.enum(STYLES),
  frame: z.enum(FRAME_CHOICES),
  mat: z.boolean(),
  /** Whether the photo or the size decides between portrait and landscape for wall art. */
  orientation: z.enum(ORIENTATIONS),
});
export type Options = z.infer<typeof optionsSchema>;

export const DEFAULT_OPTIONS: Options = {
  corners: null,
  turn: 0,
  shape: 'auto',
  background: 'auto',
  style: 'canvas',
  frame: 'photo',
  mat: true,
  orientation: 'photo',
};

/** Drops undefined fields, so that the result can be spread over defaults. */
export const definedFields = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** The options that are given, laid over earlier ones. Choosing a frame implies the framed style. */
export const withOptions = <T extends Partial<Options>>(earlier: T, given: Partial<Options>): T => ({
  ...earlier,
  ...(given.frame && { style: 'framed' }),
  ...definedFields(given),
});

/** Fills in the defaults. */
export const optionsOf = (given: Partial<Options>): Options => withOptions(DEFAULT_OPTIONS, given);

export const photoPathSchema = z.string().min(1).max(1000);

const productSizeSchema = z.object({
  size: sizeSchema,
  /** The variant's name. By default, the size in centimetres. */
  name: line(MAX_NAME_LENGTH).optional(),
  sku: line(100).optional(),
  /** The path of a photo of its own. Null takes that away. */
  photo: photoPathSchema.nullish(),
  /** Of its own photo. */
  corners: cornersSchema.nullish(),
});
export type ProductSize = z.infer<typeof productSizeSchema>;

/** When a model is made again, what this leaves out stays as it was. */
export const recipeSchema = optionsSchema
  .partial()
  .extend({ kind: z.enum(KINDS), sizes: z.array(productSizeSchema).min(1).max(MAX_SIZES) })
  .refine(
    ({ kind, sizes }) => kind !== 'furniture' || sizes.every(({ size }) => size.height),
    explain(sizeMessages.needsHeight),
  );
export type Recipe = z.infer<typeof recipeSchema>;

export const optionsIn = ({ kind: _kind, sizes: _sizes, ...options }: Recipe): Partial<Options> =>
  definedFields(options);

export const generationSchema = z.object({
  reference: z.string(),
  modelId: z.uuid(),
  state: z.enum(['working', 'done', 'failed']),
  /** Absent while a provider is at work. */
  jobId: z.uuid().optional(),
  ...errorFields,
  ...warningFields,
  /** Whether it went live. */
  published: z.boolean().optional(),
  /** What was charged. It is refunded on failure. */
  credits: z.int(),
});
export type Generation = z.infer<typeof generationSchema>;
