// The attributes and grouping that a primitive's materials require in the web file.
import { Document, type Primitive } from '@gltf-transform/core';
import type { MappingList } from '@gltf-transform/extensions';
import { materialsOf, usesOf } from './texture-usage';

export interface Layout {
  /** Primitives of one group always look alike, so they may be joined. */
  group: string;
  /** The last UV set that is kept, or -1. */
  lastSet: number;
  tangents: boolean;
  blends: boolean;
  volume: boolean;
}

const KEY = 'plinthLayout';

export function layoutOf(primitive: Primitive): Layout {
  const fixed = primitive.getExtras()[KEY] as Layout | undefined;
  if (fixed) return fixed;
  const materials = materialsOf(primitive);
  const uses = materials.flatMap(usesOf);
  const mappings = primitive.getExtension<MappingList>('KHR_materials_variants')?.listMappings() ?? [];
  const all = Document.fromGraph(primitive.getGraph())!.getRoot().listMaterials();
  return {
    group: JSON.stringify([
      all.indexOf(primitive.getMaterial()!),
      mappings.map((mapping) => [
        all.indexOf(mapping.getMaterial()!),
        mapping.listVariants().map((variant) => variant.getName()),
      ]),
    ]),
    lastSet: Math.max(-1, ...uses.map(({ mapping }) => mapping.set)),
    tangents:
      uses.some(({ slot }) => /normal/i.test(slot)) ||
      materials.some((material) => material.getExtension('KHR_materials_anisotropy')),
    blends: materials.some((material) => material.getAlphaMode() === 'BLEND'),
    volume: materials.some((material) => material.getExtension('KHR_materials_volume')),
  };
}

const primitivesOf = (document: Document): Primitive[] =>
  document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());

function fix(primitive: Primitive, layout: Layout): void {
  primitive.setExtras({ ...primitive.getExtras(), [KEY]: layout });
}

/**
 * Settles each primitive's layout before its material is edited, so that variants that differ only in materials get
 * the very same geometry. `textured` keeps UVs everywhere, for the textures that any of them adds.
 */
export function fixLayouts(document: Document, textured: boolean): void {
  for (const primitive of primitivesOf(document)) {
    const layout = layoutOf(primitive);
    fix(primitive, { ...layout, lastSet: Math.max(layout.lastSet, textured ? 0 : -1) });
  }
}

/** For a primitive that gets a material of its own. */
export function separateLayout(primitive: Primitive, name: string): void {
  const fixed = primitive.getExtras()[KEY] as Layout | undefined;
  if (fixed) fix(primitive, { ...fixed, group: `${fixed.group} ${name}` });
}

export function forgetLayouts(document: Document): void {
  for (const primitive of primitivesOf(document))
    primitive.setExtras(Object.fromEntries(Object.entries(primitive.getExtras()).filter(([key]) => key !== KEY)));
}
