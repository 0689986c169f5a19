import type { Document, Material, Texture } from '@gltf-transform/core';
import { meanScale } from '../../contracts/affine';
import { extensionOf } from '../../contracts/files';
import { SLOTS } from '../../contracts/material';
import { defineBake, type BakeContext } from '../../pipeline/bake';
import { textureIn } from '../../pipeline/material-slots';
import { separateLayout } from '../../pipeline/optimise/layout';
import { createTexture, setMaps, setSurface, type Maps } from '../../pipeline/restyle-material';
import { idOn, keysOn, materials, restyled, type Materials } from './model';

async function restyleAll(document: Document, value: Materials, context: BakeContext): Promise<Map<string, Material>> {
  const made = new Map<string, Material>();
  const textures = new Map<string, Texture>();
  for (const { id, key, name, fresh, unlit, changes, maps } of restyled(
    value,
    context.facts,
    meanScale(context.placement),
  )) {
    const source = context.materials[key]!;
    const material = (
      fresh ? document.createMaterial().setOcclusionStrength(source.getOcclusionStrength()) : source.clone()
    ).setName(name);
    if (!unlit) material.setExtension('KHR_materials_unlit', null);
    setSurface(document, material, changes);
    const loaded: Maps = {};
    for (const slot of SLOTS) {
      const { file, mapping } = maps[slot] ?? {};
      if (file && !textures.has(file))
        textures.set(file, createTexture(document, await context.readFile(file), extensionOf(file)));
      if (mapping) loaded[slot] = { texture: file ? textures.get(file)! : textureIn(source, slot)!, mapping };
    }
    await setMaps(document, material, loaded);
    made.set(id, material);
  }
  return made;
}

export default defineBake({
  slice: materials,
  textured: ({ materialEdits }) =>
    Object.values(materialEdits).some(({ textures = {} }) => Object.values(textures).some(Boolean)),
  async apply(document, value, context) {
    const made = await restyleAll(document, value, context);
    for (const part of context.facts.parts) {
      const node = context.nodes[part.key]!;
      if (value.separatedParts.includes(part.key)) {
        // Other parts may draw the same mesh.
        const own = node.getMesh()!.clone();
        for (const shared of own.listPrimitives()) own.removePrimitive(shared).addPrimitive(shared.clone());
        for (const primitive of node.setMesh(own).getMesh()!.listPrimitives())
          separateLayout(primitive, String(part.key));
      }
      const primitives = node.getMesh()!.listPrimitives();
      keysOn(part, value).forEach((key, at) =>
        primitives[at]!.setMaterial(made.get(idOn(part, key, value)) ?? context.materials[key] ?? null),
      );
    }
  },
});
