import { z } from 'zod';
import { mappingSchema, slotSchema, type Surface } from './material';
import { fold } from './text';

export const vectorSchema = z.tuple([z.number(), z.number(), z.number()]);
export type Vector = z.infer<typeof vectorSchema>;

/** A material's or a part's `key` is its index in the source glTF, which never changes. */
const named = z.object({ key: z.int(), name: z.string() });

/** The key of the material or part that this one was split off, after import. */
const splitFrom = z.int().optional();

const materialSchema = named.extend({
  splitFrom,
  /** Not held to the editor's ranges, which a file may exceed. */
  surface: z.looseObject({}) as unknown as z.ZodType<Surface>,
  unlit: z.boolean(),
  maps: z.partialRecord(slotSchema, mappingSchema),
  /** How far one unit of the first UV set reaches on the surface. */
  metresPerUv: z.number(),
});
export type MaterialFacts = z.infer<typeof materialSchema>;

/** `parent` is the key of a group. */
const groupSchema = named.extend({ parent: z.int().optional() });

const partSchema = groupSchema.extend({
  triangles: z.int(),
  /** The material of each primitive: first as the upload shows it, then in each of its `materialVariants`. */
  materials: z.array(z.array(z.int())),
  /** Its outermost points, three numbers each, from which its extent follows however it is turned. */
  hull: z.array(z.number()),
  /** It lies beyond the product's stated size, as a fringe does. */
  overhang: z.boolean().optional(),
  splitFrom,
  /** Faces of it were flipped after import. */
  flipped: z.boolean().optional(),
});
export type PartFacts = z.infer<typeof partSchema>;

/** What import found out about a model. Edits read it in place of the 3D data. Lengths are metres. */
export const factsSchema = z.object({
  bounds: z.object({ min: vectorSchema, max: vectorSchema }),
  size: vectorSchema,
  triangles: z.int(),
  textures: z.int(),
  materials: z.array(materialSchema),
  parts: z.array(partSchema),
  groups: z.array(groupSchema),
  animations: z.array(named.extend({ seconds: z.number() })),
  materialVariants: z.array(z.string()),
});
export type Facts = z.infer<typeof factsSchema>;

/** What goes by the same name in another source: the second "Leg" for the second "Leg". A lone item matches a lone one. */
export function counterpart<T extends { name: string }>(
  item: T | undefined,
  among: readonly T[],
  others: readonly T[],
): T | undefined {
  if (!item) return undefined;
  if (among.length === 1 && others.length === 1) return others[0];
  const namesakes = (list: readonly T[]): T[] => list.filter(({ name }) => fold(name) === fold(item.name));
  return namesakes(others)[namesakes(among).indexOf(item)];
}

/** An item's counterpart in another source, followed by what has been split off that one since. */
export function heirsOf<T extends { key: number; name: string; splitFrom?: number }>(
  item: T | undefined,
  among: readonly T[],
  others: readonly T[],
): T[] {
  const match = counterpart(item, among, others);
  const withHeirs = (parent: T): T[] => [
    parent,
    ...others
      .filter((other) => other.splitFrom === parent.key && other.key > parent.key)
      .filter((other) => !counterpart(other, others, among))
      .flatMap(withHeirs),
  ];
  return match ? withHeirs(match) : [];
}

export const wasPrepared = ({ splitFrom, flipped }: PartFacts): boolean => splitFrom !== undefined || flipped === true;

/** Whether two sources are one model, before and after parts were split or flipped. */
export const areKin = (a: Facts, b: Facts): boolean =>
  [...a.parts, ...b.parts].some(wasPrepared) &&
  a.triangles === b.triangles &&
  String([a.bounds.min, a.bounds.max]) === String([b.bounds.min, b.bounds.max]);

/** The upload's own variant that looks like the model without any, or -1. */
export const plainVariantOf = ({ materialVariants, parts }: Facts): number =>
  materialVariants.findIndex((_, at) =>
    parts.every(({ materials }) => String(materials[at + 1]) === String(materials[0])),
  );

/** How many variants an upload brings. The model without any is one more, unless one of them looks like it. */
export const variantCountOf = (facts: Facts): number =>
  facts.materialVariants.length + (plainVariantOf(facts) < 0 ? 1 : 0);

/** The name of the upload's own variant at an index. Null stands for the model without any. */
export const uploadVariantName = (facts: Facts, at: number | null): string | undefined =>
  facts.materialVariants[at ?? plainVariantOf(facts)];

export const findUploadVariant = ({ materialVariants }: Facts, wanted: string): number =>
  materialVariants.findIndex((name) => fold(name) === fold(wanted));
