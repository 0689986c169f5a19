import { z } from 'zod';
import type { Facts } from '../../contracts/facts';
import { finishSchema, type Finish } from './contract/finish';
import { PRESETS } from '../../contracts/material';
import { canEdit, defineEdit } from '../../core';
import { editMaterials, findMaterials, materialArgument, materials, type Materials } from '../materials/model';
import { finishInSwatch, variant } from '../variants/model';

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
