import { z } from 'zod';
import { slotSchema } from '../../contracts/material';
import { canEdit, COMMANDS, defineAction, hasModel, WORKSPACE, type Resolve } from '../../core';
import { API, I18N, OPEN_MODEL, uploadAsset } from '../../services';
import { pickFiles, saveFile } from '../../workbench/kit';
import { hasStage, VIEWPORT } from '../viewport/api';
import { materialLabel, materialsOnScreen, PICKED, selectedMaterial } from './api';
import { findMaterials, idOn, keysOn, materialArgument, materials, setTexture, type ShownMaterial } from './model';

function named(get: Resolve, material: z.output<typeof materialArgument>): ShownMaterial {
  const scene = get(WORKSPACE).scene!;
  return findMaterials(scene.read(materials), scene.facts, material)[0]!;
}

function choose(get: Resolve, { id }: ShownMaterial): void {
  const scene = get(WORKSPACE).scene!;
  const value = scene.read(materials);
  get(PICKED).pick(id);
  get(VIEWPORT).select(
    scene.facts.parts.flatMap((part) =>
      keysOn(part, value).flatMap((key, primitive) =>
        idOn(part, key, value) === id ? { part: part.key, primitive } : [],
      ),
    ),
  );
}

export const select = defineAction({
  id: 'materials.select',
  args: z.object({ material: materialArgument.unwrap() }),
  when: [hasModel],
  run: ({ material }, get) => choose(get, named(get, material)),
});

export const selectNext = defineAction({
  id: 'materials.selectNext',
  when: [hasModel],
  run(_, get) {
    const all = materialsOnScreen(get);
    const at = all.findIndex(({ id }) => id === selectedMaterial(get)?.id);
    // The first press only shows which one is selected.
    if (all.length) choose(get, all[(at + Number(get(VIEWPORT).selection.length > 0)) % all.length]!);
  },
});

const ofSlot = z.object({ material: materialArgument, slot: slotSchema });

export const uploadTexture = defineAction({
  id: 'materials.uploadTexture',
  args: ofSlot,
  when: [canEdit],
  async run({ material, slot }, get) {
    const { record, scene } = get(OPEN_MODEL);
    const { id } = named(get, material);
    const { variant } = scene!;
    const [chosen] = await pickFiles({ accept: 'image/*,.tga,.ktx2', multiple: false });
    const file = chosen && (await uploadAsset(get(API), record!, 'texture', chosen));
    if (file && get(OPEN_MODEL).scene === scene)
      await get(COMMANDS).execute(setTexture, { material: id, slot, file, variant } as z.input<typeof setTexture.args>);
  },
});

export const downloadTexture = defineAction({
  id: 'materials.downloadTexture',
  args: ofSlot,
  when: [hasStage],
  async run({ material, slot }, get) {
    const shown = named(get, material);
    const image = await (await import('./texture-image')).textureImage(get, shown, slot);
    if (!image) throw get(I18N).error('materials.noTexture');
    saveFile(image, `${materialLabel(get, shown)} ${slot}.${image.type.replace('image/', '')}`);
  },
});
