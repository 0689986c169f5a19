import { z } from 'zod';
import { vectorSchema, type Vector } from './facts';
import { messageFields, messageSchema, type Message } from './message';

/** How far a side may differ from the stated one. The Khronos asset auditor uses the same figure. */
export const SIZE_TOLERANCE = 0.03;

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
  /** The outside plugin whose rule it is. */
  plugin: z.string().optional(),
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
