import { z } from 'zod';
import { vectorSchema, type Vector } from './facts';
import type { Surface } from './material';
import { messageFields, messageSchema, type Message } from './message';

/** How far a side may differ from the stated one. The Khronos asset auditor uses the same figure. */
export const SIZE_TOLERANCE = 0.03;

/** The limits that can be set on the published files, loosest first. */
export const TEXTURE_SIDES = ['any', '2048', '1024', '512', '256'] as const;
export const TRIANGLE_LIMITS = ['any', '100000', '50000', '20000'] as const;

export const fileLimitsSchema = z.object({
  maxTextureSide: z.enum(TEXTURE_SIDES),
  maxTriangles: z.enum(TRIANGLE_LIMITS),
});
export type FileLimits = z.infer<typeof fileLimitsSchema>;

/** No real surface is darker or lighter than these, as sRGB bytes. */
const DARKEST = 30;
const LIGHTEST = 240;

/** The nearest colour that a real surface has. Metal, glass, cloth and coated surfaces may have any. */
export function realColourOf({
  color,
  metalness,
  alphaMode,
  opacity,
  transmission,
  sheen,
  clearcoat,
}: Surface): string {
  if (metalness >= 0.5 || transmission || sheen || clearcoat || (alphaMode === 'BLEND' && opacity < 1)) return color;
  const bytes = color.match(/../g)!.map((pair) => Number.parseInt(pair, 16));
  const shift = Math.max(0, DARKEST - Math.max(...bytes)) - Math.max(0, Math.min(...bytes) - LIGHTEST);
  return bytes.map((byte) => (byte + shift).toString(16).padStart(2, '0')).join('');
}

/** A message, with the rule that raised it and a remedy. */
export const findingSchema = z.object({
  /** Stable, for programs. One that ends in `bytes` counts bytes. */
  rule: z.string(),
  budget: z.enum(['Khronos', 'Scene Viewer', 'Quick Look', 'Shopify', 'Plinth']),
  /** A warning is likely to be noticed by shoppers. Advice is worth following when the model is next made. */
  severity: z.enum(['warning', 'advice']),
  ...messageFields,
  /** The English text of `remedyDetail`. */
  remedy: z.string(),
  remedyDetail: messageSchema,
  /** The measurements behind the finding, for programs and for fixes. */
  value: z.number().optional(),
  limit: z.number().optional(),
  names: z.array(z.string()).optional(),
  size: vectorSchema.optional(),
  /** Zero for a side that is not stated. */
  stated: vectorSchema.optional(),
  /** The longest side of a texture in the file that is over its budget. */
  textureSide: z.number().optional(),
  /** The mildest limits that should bring the files within the budget, if any can. */
  fitsWithin: fileLimitsSchema.partial().optional(),
  /** The outside plugin whose rule it is. */
  plugin: z.string().optional(),
  /** Set when Publish is refused because of it: the name of the rule. */
  blockedBy: messageSchema.optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export function describeRemedy(remedyDetail: Message): Pick<Finding, 'remedy' | 'remedyDetail'> {
  return { remedy: remedyDetail.message, remedyDetail };
}

/** A finding of a draft, with the variants that it applies to. */
export const draftFindingSchema = findingSchema.extend({ variants: z.array(z.int()) });
export type DraftFinding = z.infer<typeof draftFindingSchema>;

/** The measured length divided by the stated one, for each side that is stated. */
export function sizeRatios(size: Vector, stated: Vector): number[] {
  return stated.flatMap((side, axis) => (side > 0 ? [size[axis]! / side] : []));
}

/** The small margin lets a side that is exactly 3% off pass, despite rounding. */
export const isOff = (ratio: number): boolean => Math.abs(ratio - 1) > SIZE_TOLERANCE + 1e-6;

/** Whether every side is within tolerance once the model is divided by `scale`. */
export const fitsAtScale = (ratios: number[], scale: number): boolean =>
  scale > 0 && !ratios.some((ratio) => isOff(ratio / scale));

/** The even scale that comes closest to every stated side. If this one does not fit, none does. */
export const closestScale = (ratios: number[]): number => (Math.min(...ratios) + Math.max(...ratios)) / 2;
