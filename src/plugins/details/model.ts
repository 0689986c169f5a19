import { z } from 'zod';
import { IDENTITY, multiply, type Matrix } from '../../contracts/affine';
import type { SceneDocument } from '../../contracts/document';
import { heirsOf, type Facts, type PartFacts } from '../../contracts/facts';
import { categoriesSchema, modelNameSchema, productUrlSchema } from '../../contracts/model';
import type { ReleasedKey } from '../../contracts/release';
import { fold, line } from '../../contracts/text';
import {
  canEdit,
  defineEdit,
  defineSlice,
  InvalidInput,
  isEqual,
  variantIndices,
  variantOf,
  writeSlice,
  type Slice,
} from '../../core';
import { partMessages } from './messages';
import { boxOf, carryMoves, matricesOf, MAX_MOVES, moveSchema } from './moves';

export { insertionsFor, movedBind, type Branch } from './move-tree';
export { boxOf, matricesOf, withoutShift, type Move } from './moves';

/** In metres. Zero where the shop states none. */
const side = z.number().min(0).max(1000).meta({ unit: 'm' });

const schema = z.object({
  // An empty name is a valid edit. Only Save requires a name.
  name: modelNameSchema,
  categories: categoriesSchema,
  altText: line(500),
  productUrl: productUrlSchema,
});

export const details = defineSlice({
  key: 'details' satisfies ReleasedKey<z.infer<typeof schema>>,
  scope: 'model',
  schema,
  defaults: { name: '', categories: [], altText: '', productUrl: '' },
  listing: { name: 'name', categories: 'categories', altText: 'altText', productUrl: 'productUrl' },
});

const statedSchema = z.object({ statedWidth: side, statedHeight: side, statedDepth: side });

/** Up to 190e4cd the model had one stated size. It goes to the original, and to the variants of the same shape. */
function adoptStatedSize(document: SceneDocument): SceneDocument {
  const stored = document.slices.details;
  if (!stored || !Object.keys(statedSchema.shape).some((field) => field in stored.value)) return document;
  const { statedWidth = 0, statedHeight = 0, statedDepth = 0, ...value } = stored.value;
  const moved: SceneDocument = { ...document, slices: { ...document.slices, details: { ...stored, value } } };
  if (!statedWidth && !statedHeight && !statedDepth) return moved;
  const shapeOf = (index: number): unknown => {
    const { source, slices } = variantOf(document, index);
    // These are the names of that release's format, whatever the slice is called now.
    return [source, slices.transform?.value.modelScale];
  };
  return variantIndices(document)
    .filter((index) => isEqual(shapeOf(index), shapeOf(0)))
    .reduce((next, index) => writeSlice(next, stated, index, { statedWidth, statedHeight, statedDepth }), moved);
}

export const stated: Slice<z.infer<typeof statedSchema>> = defineSlice({
  key: 'stated',
  scope: 'variant',
  schema: statedSchema,
  defaults: { statedWidth: 0, statedHeight: 0, statedDepth: 0 },
  listing: { statedWidth: 'statedWidth', statedHeight: 'statedHeight', statedDepth: 'statedDepth' },
  adopt: adoptStatedSize,
});

const partsSchema = z.object({
  hiddenParts: z.array(z.int().min(0)),
  /** In the order in which they apply. They are here because the product's size depends on them. */
  movedParts: z.array(moveSchema).max(MAX_MOVES).optional(),
});
export type Parts = z.infer<typeof partsSchema>;

export const parts = defineSlice({
  key: 'parts',
  scope: 'variant',
  baked: true,
  schema: partsSchema,
  defaults: { hiddenParts: [] },
  carryOver({ hiddenParts, movedParts = [] }, change) {
    const { from, to, lose } = change;
    const hidden = from.parts.filter(({ key }) => hiddenParts.includes(key));
    const matches = hidden.map((part) => heirsOf(part, from.parts, to.parts).map(({ key }) => key));
    const kept = matches.flat();
    const fits = kept.length < to.parts.length;
    hidden.forEach(({ name }, at) => (!fits || !matches[at]!.length) && lose('details.lostPart', name));
    const moves = carryMoves(movedParts, change);
    return { hiddenParts: fits ? kept : [], ...(moves.length > 0 && { movedParts: moves }) };
  },
  describe({ hiddenParts, movedParts = [] }, { facts }) {
    const namesOf = (keys: number[]): (string | number)[] =>
      facts.parts.filter(({ key }) => keys.includes(key)).map(({ key, name }) => name || key + 1);
    return [
      { field: 'hiddenParts', value: namesOf(hiddenParts) },
      ...movedParts.map(({ parts: keys, offset, rotation, scale }) => ({
        of: namesOf(keys).join(', '),
        field: 'movedParts',
        value: { offset, rotation, scale },
      })),
    ];
  },
});

export const set = defineEdit({
  id: 'details.set',
  args: schema.extend(statedSchema.shape).partial(),
  when: [canEdit],
  together: [stated],
  sameSize: true,
  edit(draft, args) {
    for (const [field, value] of Object.entries(args))
      Object.assign(field in statedSchema.shape ? draft(stated) : draft(details), { [field]: value });
  },
});

export const shownParts = (facts: Facts, { hiddenParts }: Parts): PartFacts[] =>
  facts.parts.filter(({ key }) => !hiddenParts.includes(key));

/** The bounding box of the visible parts after their own moves, transformed by `placement`. */
export function boundsOf(facts: Facts, value: Parts, placement: Matrix): Facts['bounds'] {
  const moves = matricesOf(value.movedParts);
  return boxOf(shownParts(facts, value), ({ key }) => multiply(placement, moves.get(key) ?? IDENTITY));
}

export const partArgument = z.union([z.int().min(0), z.string().min(1)]);

/** The parts that match a key or a name. A group matches all the parts in it. */
export function findParts({ parts: all, groups }: Facts, wanted: number | string): PartFacts[] {
  const fits = ({ key, name }: { key: number; name: string }): boolean =>
    typeof wanted === 'number' ? key === wanted : fold(name) === fold(wanted);
  const within = (item: Facts['groups'][number] | undefined): boolean =>
    item !== undefined && (fits(item) || within(groups.find(({ key }) => key === item.parent)));
  const found = all.filter(within);
  if (!found.length) throw new InvalidInput(partMessages.notFound({ name: wanted }));
  return found;
}

function setHidden(id: string, hidden: boolean) {
  return defineEdit({
    id,
    args: z.object({ part: partArgument }),
    when: [canEdit],
    together: [parts],
    edit(draft, { part }, facts) {
      const value = draft(parts);
      const keys = findParts(facts, part).map(({ key }) => key);
      value.hiddenParts = facts.parts
        .map(({ key }) => key)
        .filter((key) => (keys.includes(key) ? hidden : value.hiddenParts.includes(key)));
      if (!shownParts(facts, value).some(({ hull }) => hull.length)) throw new InvalidInput(partMessages.lastVisible());
    },
  });
}

export const hidePart = setHidden('details.hidePart', true);
export const showPart = setHidden('details.showPart', false);
