import { z } from 'zod';

export const vectorSchema = z.tuple([z.number(), z.number(), z.number()]);
export type Vector = z.infer<typeof vectorSchema>;

/** A material's or a part's `key` is its index in the source glTF, which never changes. */
const named = z.object({ key: z.int(), name: z.string() });

/** What import found out about a model. Edits read it in place of the 3D data. Lengths are metres. */
export const factsSchema = z.object({
  bounds: z.object({ min: vectorSchema, max: vectorSchema }),
  size: vectorSchema,
  triangles: z.int(),
  textures: z.int(),
  materials: z.array(named),
  parts: z.array(named),
  animations: z.array(named.extend({ seconds: z.number() })),
  materialVariants: z.array(z.string()),
});
export type Facts = z.infer<typeof factsSchema>;
