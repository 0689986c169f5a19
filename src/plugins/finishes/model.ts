import { z } from 'zod';
import type { Facts } from '../../contracts/facts';
import { PRESETS } from '../../contracts/material';
import { fold } from '../../contracts/text';
import {
  canEdit,
  COMMANDS,
  defineEdit,
  defineHeadlessAction,
  readSlice,
  token,
  variantIndices,
  WORKSPACE,
  type Edit,
  type Fields,
  type Resolve,
  type Workspace,
} from '../../core';
import { editMaterials, findMaterials, materialArgument, materials, type Materials } from '../materials/model';
import { finishInSwatch, variant } from '../variants/model';
import { finishSchema, type Finish } from './contract/finish';

function applyFinish(
  value: Materials,
  facts: Facts,
  material: number | string | undefined,
  { name, preset, color, tileMetres, textures }: Finish,
): void {
  editMaterials(value, facts, material, () => ({
    finish: name,
    ...PRESETS[preset],
    color,
    tileMetres,
    textures,
    // A factor multiplies its map.
    ...(textures.roughness && { roughness: 1 }),
    ...(textures.metalness && { metalness: 1 }),
    ...(textures.emissive && { emissive: 'ffffff' }),
    // A white sheen would wash a dyed cloth out.
    ...(preset === 'fabric' && !textures.baseColor && { sheenColor: color, sheen: 1 }),
    ...(preset === 'fabric' && textures.baseColor && { sheen: 0.1 }),
  }));
}

export const setFinish = defineEdit({
  id: 'finishes.wear',
  args: z.object({ material: materialArgument, finish: finishSchema }),
  hidden: true,
  when: [canEdit],
  edit(draft, { material, finish }, facts) {
    const value = draft(materials);
    const label = draft(variant);
    const shown = finishInSwatch(label);
    const replacesShown = findMaterials(value, facts, material).some(
      ({ id }) => shown && value.materialEdits[id]?.finish === shown,
    );
    applyFinish(value, facts, material, finish);
    if (!replacesShown) return;
    Object.assign(label, { swatchFile: finish.swatchFile, swatchOf: finish.name });
    if (label.variantName === shown) label.variantName = finish.name;
  },
});

export const addVariants = defineEdit({
  id: 'finishes.addVariants',
  args: z.object({ material: materialArgument, finishes: z.array(finishSchema) }),
  hidden: true,
  when: [canEdit],
  edit(draft, { material, finishes }, facts) {
    for (const finish of finishes) {
      const index = draft.variants.add();
      Object.assign(draft(variant, index), variant.defaults, {
        variantName: finish.name,
        swatchOf: finish.name,
        swatchFile: finish.swatchFile,
      });
      applyFinish(draft(materials, index), facts, material, finish);
    }
  },
});

export interface FinishSource {
  /** Finds the company's finishes by id or by name, and sees to it that the model gets their files. */
  lend(wanted: readonly string[]): Promise<Finish[]>;
}

export const FINISH_SOURCE = token<FinishSource>('finishes.source');

export const finishArgument = z.string().min(1);

/** The edit goes to the variant that was on screen when it was asked for, unless another model has been opened since. */
async function editWith(
  get: Resolve,
  wanted: readonly string[],
  edit: Edit,
  argsOf: (finishes: Finish[]) => Fields,
): Promise<void> {
  const { scene } = get(WORKSPACE);
  const shown = scene!.variant;
  const finishes = await get(FINISH_SOURCE).lend(wanted);
  if (get(WORKSPACE).scene === scene) await get(COMMANDS).execute(edit, { variant: shown, ...argsOf(finishes) });
}

export const apply = defineHeadlessAction({
  id: 'finishes.apply',
  args: z.object({ material: materialArgument, finish: finishArgument, variant: z.literal('all').optional() }),
  when: [canEdit],
  run: (args, get) => editWith(get, [args.finish], setFinish, ([finish]) => ({ ...args, finish })),
});

/** A batch skips the finishes that are variants already, so that it can be run again after models are added. */
function toAdd(finishes: Finish[], { scene, unattended }: Workspace): Finish[] {
  if (!unattended) return finishes;
  const { document } = scene!;
  const names = variantIndices(document).map((index) => fold(readSlice(document, variant, index).variantName));
  return [...new Set(finishes)].filter(({ name }) => !names.includes(fold(name)));
}

export const makeVariants = defineHeadlessAction({
  id: 'finishes.makeVariants',
  args: z.object({ material: materialArgument, finishes: z.array(finishArgument).min(1) }),
  when: [canEdit],
  run: ({ material, finishes }, get) =>
    editWith(get, finishes, addVariants, (found) => ({ material, finishes: toAdd(found, get(WORKSPACE)) })),
});
