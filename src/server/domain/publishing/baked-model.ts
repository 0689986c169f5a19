import { PropertyType, type Document } from '@gltf-transform/core';
import { prune } from '@gltf-transform/functions';
import type { SceneDocument } from '../../../contracts/document';
import { placementOf, readSlice, storedSlice, variantOf } from '../../../core';
import { readInPlace } from '../../../pipeline/glb-pieces';
import { fixLayouts } from '../../../pipeline/optimise/layout';
import { hashOf } from '../../../pipeline/optimise/texture-cache';
import { isEncoded } from '../../../pipeline/optimise/textures';
import type { FileStore } from '../../platform/files/file-store';
import type { LoadedBake } from '../../platform/plugins/plugins';
import type { ModelRef } from '../../platform/storage-keys';
import { readDraft } from '../models/read-stored';
import type { Source } from '../models/records';
import { readSource } from '../models/sources';

/** One variant's source with its edits written in. */
export interface BakedModel {
  /** Everything that the model is made from, as JSON. Equal inputs give an equal model. */
  inputs: unknown;
  source: Source;
  /** A column-major matrix from the source's space to the baked model's. It bakes too. */
  sourceToWorld(): Promise<number[]>;
  /** Bakes on the first call. */
  model(): Promise<Document>;
}

/** Each variant is a file of its own, so drop what only other variants or hidden parts use. */
async function dropUnused(model: Document): Promise<void> {
  for (const extension of model.getRoot().listExtensionsUsed())
    if (extension.extensionName === 'KHR_materials_variants') extension.dispose();
  const { MESH, PRIMITIVE, MATERIAL, TEXTURE, ACCESSOR } = PropertyType;
  await model.transform(
    prune({
      propertyTypes: [MESH, PRIMITIVE, MATERIAL, TEXTURE, ACCESSOR],
      keepAttributes: true,
      keepSolidTextures: true,
    }),
  );
  for (const extension of model.getRoot().listExtensionsUsed()) {
    const properties = extension.listProperties();
    if (properties.length && properties.every((property) => !property.listParents().length)) extension.dispose();
  }
}

const imagesOf = new WeakMap<object, Map<string, Uint8Array>>();

/** A product's sizes often hold equal images. Sharing one array means that each is decoded once for the whole draft. */
function shareImages(draft: object, model: Document): void {
  const images = imagesOf.getOrInsert(draft, new Map());
  for (const texture of model.getRoot().listTextures().filter(isEncoded)) {
    const image = texture.getImage()!;
    texture.setImage(images.getOrInsert(hashOf(image), image));
  }
}

export async function bakedModel(
  draft: ModelRef & { source: Source; document: SceneDocument },
  index: number,
  files: FileStore,
  bakes: LoadedBake[],
): Promise<BakedModel> {
  const { document } = draft;
  const name = variantOf(document, index).source;
  const source = name ? await readSource(files, draft, name) : draft.source;
  const edited = bakes.filter(({ slice, always }) => always || storedSlice(document, slice, index));
  let placement = placementOf(
    document,
    bakes.map(({ slice }) => slice),
    index,
  );
  const siblings = document.variants.filter((variant) => variant.source === name);
  // Variants of one source share a vertex layout, so adding a second variant rebuilds the first once.
  const shared = siblings.length > 1 && {
    textured: siblings.some((sibling) =>
      bakes.some((each) => each.textured?.(readSlice(document, each.slice, sibling.index))),
    ),
  };

  const readFile = (file: string): Promise<Uint8Array> => readDraft(files, draft, file);
  const bake = async (): Promise<Document> => {
    const model = await readInPlace(await readFile(source.file));
    shareImages(draft, model);
    const nodes = model.getRoot().listNodes();
    const materials = model.getRoot().listMaterials();
    if (shared) fixLayouts(model, shared.textured);
    for (const each of edited)
      await each.apply(model, readSlice(document, each.slice, index), {
        facts: source.facts,
        nodes,
        materials,
        placement,
        place: (corrected) => (placement = corrected),
        read: (slice) => readSlice(document, slice, index),
        readFile,
      });
    await dropUnused(model);
    return model;
  };
  let baking: Promise<Document> | undefined;
  const model = (): Promise<Document> => (baking ??= bake());
  return {
    inputs: [
      source.file,
      shared,
      edited.map(({ slice, edition = '' }) => [slice.key + edition, readSlice(document, slice, index)]),
    ],
    source,
    sourceToWorld: () => model().then(() => [...placement]),
    model,
  };
}
