// A change to a part's mesh. Pieces are named by where they are, so a step fits any copy of the mesh, however coarse.
import { z } from 'zod';
import { line } from '../../../contracts/text';

export const MAX_PICKS = 500;
/** The most parts that "Split into all pieces" makes. */
export const MAX_PIECES = 50;
/** The most steps that one upload may have been through. */
export const MAX_STEPS = 200;

/** `pieces` are joined wherever they share a point. `islands` must share an edge, in their UVs too. */
export const bySchema = z.enum(['pieces', 'islands']);
export type By = z.infer<typeof bySchema>;

const coordinate = z.number().min(-1e9).max(1e9);
const point = z.tuple([coordinate, coordinate, coordinate]);
const plane = z.tuple([coordinate, coordinate, coordinate, coordinate]);
const remove = z.boolean().optional();

/** Adds pieces to a choice, or removes them. It is in the source's space. */
export const pickSchema = z.union([
  /** The piece at a point of the surface. Its `middle` tells it from another that touches it there. */
  z.strictObject({ point, middle: point.optional(), remove }),
  /** The pieces that lie mostly where `ax + by + cz + d >= 0` holds for every plane. */
  z.strictObject({ planes: z.array(plane).min(1).max(6), remove }),
]);
export type Pick = z.infer<typeof pickSchema>;

export const picksSchema = z.array(pickSchema).min(1).max(MAX_PICKS);
export const partNameSchema = line(100).min(1);

const ofPart = z.object({ part: z.int().min(0), by: bySchema.default('pieces') });

export const stepSchema = z.discriminatedUnion('action', [
  ofPart.extend({ action: z.literal('split'), picks: picksSchema, name: partNameSchema }),
  ofPart.extend({ action: z.literal('splitAll'), name: partNameSchema }),
  /** Without `picks`, all of the part. */
  ofPart.extend({ action: z.literal('flip'), picks: picksSchema.optional() }),
]);
export type Step = z.infer<typeof stepSchema>;
