import { z } from 'zod';
import { invert, transformPoint, vectorOf, type Matrix } from '../../contracts/affine';
import { vectorSchema } from '../../contracts/facts';
import { explain } from '../../contracts/issues';
import {
  canEdit,
  defineEdit,
  defineSlice,
  InvalidInput,
  WORKSPACE,
  type Choice,
  type Condition,
  type Resolve,
  type SourceChange,
  type VariantContext,
} from '../../core';
import { matricesOf, parts, withoutShift } from '../details/model';
import { heirUnder, partOf, placeOn } from './anchoring';
import { annotationMessages } from './messages';

export const MAX_ANNOTATIONS = 100;
export const MAX_TEXT = 1000;

const coordinate = z.number().min(-1e6).max(1e6);
/**
 * In source coordinates, so that it stays on the surface when the product moves. `facing` is the direction that fly-to
 * looks from.
 */
export const placeSchema = z.object({
  x: coordinate,
  y: coordinate,
  z: coordinate,
  facing: vectorSchema.optional(),
  /** The key of the part that it is on. */
  part: z.int().min(0).optional(),
});
export const textSchema = z.string().max(MAX_TEXT);
const annotationSchema = placeSchema.extend({
  uuid: z.string().min(1).max(64),
  title: z.string().max(8),
  desc: textSchema.default(''),
});
export type Annotation = z.infer<typeof annotationSchema>;
export type Place = z.infer<typeof placeSchema>;

const schema = z.object({
  annotations: z
    .array(annotationSchema)
    .max(
      MAX_ANNOTATIONS,
      explain(() => annotationMessages.tooMany({ limit: MAX_ANNOTATIONS })),
    )
    .refine(
      (list) => new Set(list.map(({ uuid }) => uuid)).size === list.length,
      explain(annotationMessages.duplicateId),
    )
    // The title is always the position in the list, whatever was given.
    .overwrite((list) => list.map((annotation, at) => ({ ...annotation, title: String(at + 1) }))),
});
export type Annotations = z.infer<typeof schema>;

function carryOver({ part, facing, ...annotation }: Annotation, change: SourceChange): Annotation {
  const { from, to, movePoint, scale, reconverted, lose } = change;
  const point = movePoint([annotation.x, annotation.y, annotation.z]);
  const placed = reconverted
    ? { point, part: heirUnder(point, part, from, to), sure: true }
    : placeOn({ ...annotation, part }, change);
  if (!placed.sure)
    lose('annotations.unsure', [annotation.title, annotation.desc.slice(0, 40) || []].flat().join('. '));
  const [x, y, z] = placed.point;
  const turned = facing && vectorOf((axis) => (movePoint(facing)[axis] - movePoint([0, 0, 0])[axis]) / scale);
  return {
    ...annotation,
    x,
    y,
    z,
    ...(turned && { facing: turned }),
    ...(placed.part !== undefined && { part: placed.part }),
  };
}

export function isOnHiddenPart(annotation: Annotation, { facts, read }: VariantContext): boolean {
  const { hiddenParts } = read(parts);
  return hiddenParts.length > 0 && hiddenParts.includes(partOf(annotation, facts)?.key ?? -1);
}

function transformed<T extends Place>(place: T, matrix: Matrix | undefined): T {
  if (!matrix) return place;
  const [x, y, z] = transformPoint(matrix, [place.x, place.y, place.z]);
  return { ...place, x, y, z, ...(place.facing && { facing: transformPoint(withoutShift(matrix), place.facing) }) };
}

function moveUnder(place: Place, { facts, read }: VariantContext): Matrix | undefined {
  const { movedParts } = read(parts);
  return movedParts && matricesOf(movedParts).get(partOf(place, facts)?.key ?? -1);
}

/** The pins on the visible parts, where those parts have been moved to. */
export const shownPins = (value: Annotations, context: VariantContext): Annotation[] =>
  value.annotations
    .filter((each) => !isOnHiddenPart(each, context))
    .map((each) => transformed(each, moveUnder(each, context)));

/** A place on a part as it is shown, in the form that is stored: before the part's move. */
export function unmoved(place: Place, context: VariantContext): Place {
  const matrix = moveUnder(place, context);
  return transformed(place, matrix && invert(matrix));
}

export const annotations = defineSlice({
  key: 'annotations',
  scope: 'variant',
  schema,
  defaults: { annotations: [] },
  carryOver: (value, change) => ({ annotations: value.annotations.map((each) => carryOver(each, change)) }),
  present: (value, context) => ({
    annotations: shownPins(value, context).map((each, at) => ({ ...each, title: String(at + 1) })),
  }),
  describe: (value) =>
    value.annotations.flatMap(({ title: of, desc, x, y, z }) => [
      { of, field: 'desc', value: desc },
      { of, field: 'place', value: { x, y, z } },
    ]),
});

export const currentAnnotations = (get: Resolve): Annotation[] =>
  get(WORKSPACE).scene?.read(annotations).annotations ?? [];
export const hasAnnotations: Condition = (get) => currentAnnotations(get).length > 0 || 'annotations.none';

/** Commands name an annotation by the number on its pin. */
export const annotationArgs = z.object({ annotation: z.int().min(1) });
export const choices = {
  annotation: (get: Resolve): Choice[] =>
    currentAnnotations(get).map(({ title, desc }, at) => ({
      value: at + 1,
      label: desc ? `${title}. ${desc}` : title,
    })),
};

export function byNumber(list: Annotation[], number: number): Annotation {
  if (!list[number - 1]) throw new InvalidInput(annotationMessages.notFound({ number }));
  return list[number - 1]!;
}

const forOne = { when: [canEdit, hasAnnotations], choices };

export const insert = defineEdit({
  id: 'annotations.insert',
  args: annotationSchema.omit({ title: true }),
  hidden: true,
  when: [canEdit],
  edit: (draft, args) => draft(annotations).annotations.push({ ...args, title: '' }),
});

export const describe = defineEdit({
  id: 'annotations.describe',
  args: annotationArgs.extend({ desc: textSchema }),
  ...forOne,
  edit: (draft, { annotation, desc }) => (byNumber(draft(annotations).annotations, annotation).desc = desc.trim()),
});

export const move = defineEdit({
  id: 'annotations.move',
  args: annotationArgs.extend(placeSchema.shape),
  hidden: true,
  ...forOne,
  edit(draft, { annotation, ...place }) {
    const moved = byNumber(draft(annotations).annotations, annotation);
    delete moved.part;
    Object.assign(moved, place);
  },
});

export const reorder = defineEdit({
  id: 'annotations.reorder',
  args: annotationArgs.extend({ position: z.int().min(1) }),
  ...forOne,
  edit(draft, { annotation, position }) {
    const list = draft(annotations).annotations;
    const moved = byNumber(list, annotation);
    list.splice(annotation - 1, 1);
    list.splice(position - 1, 0, moved);
  },
});

export const remove = defineEdit({
  id: 'annotations.delete',
  args: annotationArgs,
  ...forOne,
  edit(draft, { annotation }) {
    const value = draft(annotations);
    const gone = byNumber(value.annotations, annotation);
    value.annotations = value.annotations.filter((other) => other !== gone);
  },
});

export const copyToAll = defineEdit({
  id: 'annotations.copyToAll',
  args: z.object({}),
  when: [canEdit],
  edit(draft, _, from) {
    for (const variant of draft.variants.list()) {
      const to = draft.variants.factsOf(variant);
      // Another model, such as a rug's next size, gets each pin at the same place on it.
      const moved = ({ part, ...pin }: Annotation): Annotation => {
        const placed = placeOn({ ...pin, part }, { from, to, movePoint: (point) => point });
        const [x, y, z] = placed.point;
        return { ...pin, x, y, z, ...(placed.part !== undefined && { part: placed.part }) };
      };
      const own = draft(annotations).annotations;
      draft(annotations, variant).annotations = to === from ? own : own.map(moved);
    }
  },
});
