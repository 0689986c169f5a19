import { z } from 'zod';
import { realColourOf } from '../../contracts/audit';
import {
  findUploadVariant,
  heirsOf,
  plainVariantOf,
  uploadVariantName,
  type Facts,
  type MaterialFacts,
  type PartFacts,
} from '../../contracts/facts';
import { PRESETS, presetSchema, slotSchema, surfaceSchema, type Slot } from '../../contracts/material';
import { assetSchema } from '../../contracts/model';
import { fold, line } from '../../contracts/text';
import {
  canEdit,
  defineEdit,
  defineSlice,
  InvalidInput,
  type Draft,
  type Setting,
  type SourceChange,
  type VariantContext,
} from '../../core';
import { findParts, partArgument } from '../details/model';
import { materialMessages } from './messages';
import { restyle, valuesOf, type Restyled } from './restyle';

const tiling = z.number().min(0.01).max(1000).meta({ step: 0.1 });
const offset = z.number().min(-1).max(1).meta({ step: 0.01 });
export const textureFileSchema = assetSchema('(png|jpeg|webp|avif)');

const valuesSchema = surfaceSchema.extend({
  tilingX: tiling,
  tilingY: tiling,
  offsetX: offset,
  offsetY: offset,
  rotation: z.number().min(-180).max(180).meta({ step: 1 }),
});
export type Values = z.infer<typeof valuesSchema>;

export const editSchema = valuesSchema
  .extend({
    /** Null removes the source's texture. */
    textures: z.partialRecord(slotSchema, textureFileSchema.nullable()),
    /** The name of its finish. A finish replaces all of the source's material except the occlusion map. */
    finish: line(200),
    /** How wide one repeat of the textures is on the product, in metres. */
    tileMetres: z.number().min(0.001).max(100),
  })
  .partial();
export type MaterialEdit = z.infer<typeof editSchema>;

const schema = z.object({
  /** Which of the upload's own variants the materials start from. */
  uploadVariant: z.int().min(0).nullable(),
  /** Parts with materials of their own. */
  separatedParts: z.array(z.int().min(0)),
  /** By a material's key, or by `material@part` for a part's own. */
  materialEdits: z.record(z.string().regex(/^\d+(@\d+)?$/), editSchema),
});
export type Materials = z.infer<typeof schema>;

/** A material as a variant shows it. */
export interface ShownMaterial {
  id: string;
  name: string;
  source: MaterialFacts;
  /** Set if it is one part's separate copy. */
  part?: PartFacts;
}

export const keysOn = ({ materials }: PartFacts, { uploadVariant }: Pick<Materials, 'uploadVariant'>): number[] =>
  materials[(uploadVariant ?? -1) + 1] ?? materials[0]!;
export const idOn = (part: PartFacts, key: number, value: Materials): string =>
  value.separatedParts.includes(part.key) ? `${key}@${part.key}` : String(key);

export function shownMaterials(value: Materials, facts: Facts): ShownMaterial[] {
  const shown = new Map<string, ShownMaterial>();
  for (const part of facts.parts) {
    for (const source of keysOn(part, value).flatMap((key) => facts.materials[key] ?? [])) {
      const id = idOn(part, source.key, value);
      const own = id.includes('@');
      shown.set(id, {
        id,
        source,
        part: own ? part : undefined,
        name: own ? `${source.name} (${part.name || part.key + 1})`.trim() : source.name,
      });
    }
  }
  return [...shown.values()].toSorted((a, b) => a.source.key - b.source.key);
}

/**
 * The instructions that both the viewport and the bake follow. `scale` is the product's size relative to its source.
 */
export const restyled = (value: Materials, facts: Facts, scale: number): Restyled[] =>
  shownMaterials(value, facts).flatMap((shown) =>
    value.materialEdits[shown.id] || shown.part ? restyle(shown, value.materialEdits[shown.id] ?? {}, scale) : [],
  );

function carryOver(value: Materials, { from, to, lose }: SourceChange): Materials {
  const variantName = uploadVariantName(from, value.uploadVariant);
  const variant = variantName === undefined ? -1 : findUploadVariant(to, variantName);
  if (value.uploadVariant !== null && variant < 0) lose('materials.lostVariant', variantName);
  const staysPlain = value.uploadVariant === null && variant === plainVariantOf(to);
  const partsFor = (key: number): number[] =>
    heirsOf(
      from.parts.find((part) => part.key === key),
      from.parts,
      to.parts,
    ).map((part) => part.key);
  const next: Materials = {
    uploadVariant: variant < 0 || staysPlain ? null : variant,
    separatedParts: value.separatedParts.flatMap((key) => partsFor(key)[0] ?? []),
    materialEdits: {},
  };
  const shownNext = new Set(shownMaterials(next, to).map(({ id }) => id));
  const idsOn = (keys: number[], wanted: Set<number>): string[] =>
    to.parts
      .filter(({ key }) => keys.includes(key))
      .flatMap((part) => keysOn(part, next).flatMap((key) => (wanted.has(key) ? idOn(part, key, next) : [])));
  for (const { id, name, source, part } of shownMaterials(value, from)) {
    const edit = value.materialEdits[id];
    if (!edit) continue;
    const [same, ...copies] = heirsOf(source, from.materials, to.materials).map(({ key }) => key);
    // What was split off a part starts with what that part wore.
    const wearers = copies.length
      ? from.parts.filter((each) => idOn(each, source.key, value) === id).flatMap(({ key }) => partsFor(key))
      : [];
    const match = `${same}${part ? `@${partsFor(part.key)[0]}` : ''}`;
    const matches = [...(shownNext.has(match) ? [match] : []), ...idsOn(wearers, new Set(copies))];
    for (const each of matches) next.materialEdits[each] = edit;
    if (!matches.length) lose('materials.lostMaterial', name || String(source.key + 1));
  }
  return next;
}

function describe(value: Materials, { facts }: VariantContext): Setting[] {
  const ofEach = shownMaterials(value, facts).flatMap(({ id, name, source }, _, all): Setting[] => {
    const edit = value.materialEdits[id] ?? {};
    const isUnique = name && all.filter((other) => other.name === name).length === 1;
    const of = isUnique ? name : `${name} ${source.key + 1}`.trim();
    const { finish = '', tileMetres = 0, textures = {} } = edit;
    const values = valuesOf(source, edit);
    return [
      { of, field: 'finish', value: finish },
      ...Object.keys(valuesSchema.shape).map((field) => ({ of, field, value: values[field as keyof Values] })),
      { of, field: 'tileMetres', value: tileMetres, unit: 'm' },
      { of, field: 'textures', value: textures },
    ];
  });
  return [{ field: 'uploadVariant', value: uploadVariantName(facts, value.uploadVariant) ?? '' }, ...ofEach];
}

export const materials = defineSlice({
  key: 'materials',
  scope: 'variant',
  baked: true,
  schema,
  defaults: { uploadVariant: null, separatedParts: [], materialEdits: {} },
  listing: { colourway: 'uploadVariant' },
  carryOver,
  describe,
});

/** A name or an index. It may be left out where the model has one material, or one is selected. */
export const materialArgument = z.union([z.int().min(0), z.string().min(1)]).optional();

export function findMaterials(value: Materials, facts: Facts, wanted: number | string | undefined): ShownMaterial[] {
  const shown = shownMaterials(value, facts);
  const tests: ((each: ShownMaterial) => boolean)[] =
    wanted === undefined
      ? [() => shown.length === 1]
      : [
          ({ id }) => id === String(wanted),
          ({ name }) => name === wanted,
          ({ name }) => typeof wanted === 'string' && fold(name) === fold(wanted),
          ({ source }) => source.key === wanted || source.name === wanted,
        ];
  const found = tests.map((test) => shown.filter(test)).find((matches) => matches.length);
  if (found) return found;
  const names = shown
    .slice(0, 12)
    .map(({ id, name }) => (name ? `"${name}"` : id))
    .join(', ');
  throw new InvalidInput(
    wanted === undefined ? materialMessages.ambiguous({ names }) : materialMessages.notFound({ name: wanted, names }),
  );
}

/** Replaces the edit of each material that `wanted` names. */
export function editMaterials(
  value: Materials,
  facts: Facts,
  wanted: number | string | undefined,
  change: (edit: MaterialEdit, now: Values, shown: ShownMaterial) => MaterialEdit,
): void {
  for (const shown of findMaterials(value, facts, wanted)) {
    const before = value.materialEdits[shown.id] ?? {};
    const edit = change(before, valuesOf(shown.source, before), shown);
    // Do not store a value that equals the source's.
    const plain = valuesOf(shown.source, { finish: edit.finish }) as Record<string, unknown>;
    const kept = Object.entries(edit).filter(([name, each]) => each !== undefined && each !== plain[name]);
    if (kept.length) value.materialEdits[shown.id] = Object.fromEntries(kept);
    else delete value.materialEdits[shown.id];
  }
}

const ofMaterial = z.object({ material: materialArgument });

export const set = defineEdit({
  id: 'materials.set',
  args: ofMaterial.extend(valuesSchema.partial().shape),
  when: [canEdit],
  edit: (draft, { material, ...args }, facts) =>
    editMaterials(draft(materials), facts, material, (edit, { alphaMode }) => ({
      ...edit,
      // An opaque material would ignore its opacity.
      ...(alphaMode === 'OPAQUE' && (args.opacity ?? 1) < 1 && { alphaMode: 'BLEND' }),
      ...args,
    })),
});

export const applyPreset = defineEdit({
  id: 'materials.applyPreset',
  args: ofMaterial.extend({ preset: presetSchema }),
  when: [canEdit],
  edit: (draft, { material, preset }, facts) =>
    editMaterials(draft(materials), facts, material, (edit, _, { source }) => ({
      ...edit,
      ...PRESETS[preset],
      // A metalness map would leave a metal dull wherever it is dark.
      ...(preset === 'metal' &&
        (source.maps.metalness ?? edit.textures?.metalness) && { textures: { ...edit.textures, metalness: null } }),
    })),
});

/** A factor multiplies its map. So adding a map sets a neutral factor, and removing it sets a sensible default. */
const WITH_MAP: Partial<Record<Slot, MaterialEdit>> = {
  baseColor: { color: 'ffffff' },
  roughness: { roughness: 1 },
  metalness: { metalness: 1 },
  emissive: { emissive: 'ffffff' },
};
const WITHOUT_MAP: typeof WITH_MAP = {
  roughness: { roughness: 0.5 },
  metalness: { metalness: 0 },
  emissive: { emissive: '000000' },
};

function putTexture(
  draft: Draft,
  facts: Facts,
  material: number | string | undefined,
  slot: Slot,
  file: string | null,
): void {
  editMaterials(draft(materials), facts, material, (edit, _, { source }) => {
    const { [slot]: had = source.maps[slot], ...others } = edit.textures ?? {};
    if (!file && !had) return edit;
    const textures = file || source.maps[slot] ? { ...others, [slot]: file } : others;
    return {
      ...edit,
      ...(file ? WITH_MAP : WITHOUT_MAP)[slot],
      textures: Object.keys(textures).length ? textures : undefined,
    };
  });
}

export const setTexture = defineEdit({
  id: 'materials.setTexture',
  args: ofMaterial.extend({ slot: slotSchema, file: textureFileSchema }),
  hidden: true,
  when: [canEdit],
  edit: (draft, { material, slot, file }, facts) => putTexture(draft, facts, material, slot, file),
});

export const removeTexture = defineEdit({
  id: 'materials.removeTexture',
  args: ofMaterial.extend({ slot: slotSchema }),
  when: [canEdit],
  edit: (draft, { material, slot }, facts) => putTexture(draft, facts, material, slot, null),
});

export const reset = defineEdit({
  id: 'materials.reset',
  args: ofMaterial,
  when: [canEdit],
  edit: (draft, { material }, facts) => editMaterials(draft(materials), facts, material, () => ({})),
});

function clampColoursIn(value: Materials, facts: Facts, names?: string[]): void {
  for (const { id } of shownMaterials(value, facts).filter(({ name }) => names?.includes(name) ?? true)) {
    editMaterials(value, facts, id, (edit, now, shown) => {
      const { unlit, maps } = restyle(shown, edit, 1);
      return unlit || maps.baseColor ? edit : { ...edit, color: realColourOf(now) };
    });
  }
}

export const clampColours = defineEdit({
  id: 'materials.clampColours',
  args: z.object({}),
  when: [canEdit],
  edit: (draft, _, facts) => clampColoursIn(draft(materials), facts),
});

/** For the materials that a finding of the audit names. */
export const clampNamedColours = defineEdit({
  id: 'materials.clampNamedColours',
  args: z.object({ names: z.array(z.string()) }),
  hidden: true,
  when: [canEdit],
  edit: (draft, { names }, facts) => clampColoursIn(draft(materials), facts, names),
});

export const separate = defineEdit({
  id: 'materials.separate',
  args: z.object({ part: partArgument }),
  when: [canEdit],
  together: [],
  edit(draft, args, facts) {
    const value = draft(materials);
    for (const part of findParts(facts, args.part).filter(({ key }) => !value.separatedParts.includes(key))) {
      value.separatedParts.push(part.key);
      for (const key of keysOn(part, value))
        if (value.materialEdits[key]) value.materialEdits[idOn(part, key, value)] = value.materialEdits[key];
    }
  },
});
