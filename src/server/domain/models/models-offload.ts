import type { SceneDocument } from '../../../contracts/document';
import { checkDocument, withoutStale, writeSettings, type Fields } from '../../../core';
import { defineOffloaded, type OffloadContext } from '../../platform/offload/offloaded';
import { isLight } from '../../platform/offload/weight';

export interface VariantFields {
  variant: number;
  fields: Fields;
}

export const checkScene = defineOffloaded({
  name: 'models.checkScene',
  load: async () => async (document: SceneDocument, context: OffloadContext) =>
    checkDocument(document, (await context.plugins()).slices),
  isLight: (document) => isLight(document),
});

async function withFields(
  { document, sets }: { document: SceneDocument; sets: VariantFields[] },
  context: OffloadContext,
): Promise<SceneDocument> {
  const { slices } = await context.plugins();
  const written = sets.reduce((next, { variant, fields }) => writeSettings(next, slices, variant, fields), document);
  return withoutStale(document, written, slices);
}

export const writeFields = defineOffloaded({
  name: 'models.writeFields',
  load: async () => withFields,
  isLight: (input) => isLight(input),
});

export const prepareAsset = defineOffloaded({
  name: 'models.prepareAsset',
  load: async () => (await import('./asset-files')).assetOf,
});
