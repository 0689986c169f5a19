// Plinth keeps these in the web file, but its viewer does not draw them.
import type { Document } from '@gltf-transform/core';
import type { DiffuseTransmission } from '@gltf-transform/extensions';
import { warningMessages } from '../messages';
import type { Source } from '../source';

export function warnOfUnshown(source: Source, document: Document): void {
  for (const [at, material] of document.getRoot().listMaterials().entries()) {
    const translucency = material.getExtension<DiffuseTransmission>('KHR_materials_diffuse_transmission');
    if (translucency?.getDiffuseTransmissionFactor())
      source.warn(warningMessages.translucency({ material: material.getName() || String(at + 1) }));
  }
}
