// Brings any imported document to one plain form, so that nothing after import has to know how a file was packed.
import { Primitive, PropertyType, type Document, type Node } from '@gltf-transform/core';
import { convertPrimitiveToTriangles, dequantize, metalRough, prune, unpartition } from '@gltf-transform/functions';
import { movements } from '../geometry/pose';
import { createIndices, indicesOf, isTriangles } from '../geometry/primitives';
import { modelBounds, nodesOf, sceneOf, sizeOf } from '../geometry/surfaces';
import { damagedFile, Refusal } from '../refusal';
import { separateSides } from './faces/two-sided';
import { mendWinding } from './faces/winding';
import { mendMaterials } from './material-habits/mend-materials';
import { damageMessages, importMessages, warningMessages } from './messages';
import { bringNearOrigin } from './near-origin';
import { leaveOutAids } from './not-the-product';
import type { Source } from './source';
import { prepareTextures } from './textures';

const PACKING = /draco|meshopt|texture_(basisu|webp|avif)/;

function keepOneScene(source: Source, document: Document): void {
  const root = document.getRoot();
  if (!root.listScenes().length) {
    const scene = document.createScene();
    for (const node of root.listNodes()) if (!node.getParentNode()) scene.addChild(node);
  }
  const kept = sceneOf(document);
  root.setDefaultScene(kept);
  if (root.listScenes().length > 1) source.warn(warningMessages.severalScenes({ scenes: root.listScenes().length }));
  for (const scene of root.listScenes()) if (scene !== kept) scene.dispose();
}

function checkPlacement({ path }: Source, node: Node): void {
  if (![...node.getTranslation(), ...node.getRotation(), ...node.getScale()].every(Number.isFinite))
    throw damagedFile(path, damageMessages.placement({ part: node.getName() || '?' }));
}

function checkPrimitive({ path }: Source, document: Document, primitive: Primitive): void {
  const positions = primitive.getAttribute('POSITION');
  if (!positions?.getCount()) return primitive.dispose();
  const count = positions.getCount();
  if (positions.getElementSize() !== 3 || !positions.getArray()!.every(Number.isFinite))
    throw damagedFile(path, damageMessages.vertexPosition());
  if (primitive.listAttributes().some((attribute) => attribute.getCount() !== count))
    throw damagedFile(path, damageMessages.attributeLengths());
  if (
    primitive
      .getIndices()
      ?.getArray()!
      .some((vertex: number) => vertex >= count)
  )
    throw damagedFile(path, damageMessages.vertexIndex());

  const corners = primitive.getIndices()?.getCount() ?? count;
  if (primitive.getMode() < Primitive.Mode.TRIANGLES!) return;
  if (corners < 3) return primitive.dispose();
  if (!isTriangles(primitive)) convertPrimitiveToTriangles(primitive);
  else if (corners % 3)
    primitive.setIndices(createIndices(document, indicesOf(primitive).slice(0, corners - (corners % 3)), count));
}

function checkAnimations({ path }: Source, document: Document): void {
  const samplers = document
    .getRoot()
    .listAnimations()
    .flatMap(movements)
    .map(({ sampler }) => sampler);
  if (samplers.some((sampler) => !sampler.getInput() || !sampler.getOutput()))
    throw damagedFile(path, damageMessages.noKeyframes());
}

export async function normalise(source: Source, document: Document): Promise<void> {
  const root = document.getRoot();
  const uses = (pattern: RegExp) =>
    root.listExtensionsUsed().filter(({ extensionName }) => pattern.test(extensionName));
  if (root.listCameras().length || uses(/lights_punctual/).length) source.warnLeftOut('camerasAndLights');
  for (const unwanted of [...uses(PACKING), ...uses(/lights_punctual/), ...root.listCameras()]) unwanted.dispose();

  keepOneScene(source, document);
  leaveOutAids(source, document);
  for (const node of nodesOf(document)) checkPlacement(source, node);
  for (const extension of uses(/node_visibility/)) extension.dispose();
  await document.transform(unpartition(), dequantize({ pattern: /^(?!JOINTS_)/ }));
  for (const mesh of root.listMeshes())
    for (const primitive of mesh.listPrimitives()) checkPrimitive(source, document, primitive);
  bringNearOrigin(document);
  await prepareTextures(source, document);
  await mendMaterials(source, document);
  mendWinding(source, document);
  separateSides(document);
  if (uses(/SpecularGlossiness/).length) await document.transform(metalRough());
  // Materials are not merged and unused UVs are kept: the editor may give them a texture later.
  const { NODE, MESH, SKIN, MATERIAL, TEXTURE, ACCESSOR, ANIMATION } = PropertyType;
  await document.transform(
    prune({
      propertyTypes: [NODE, MESH, SKIN, MATERIAL, TEXTURE, ACCESSOR, ANIMATION],
      keepAttributes: true,
      keepSolidTextures: true,
    }),
  );
  checkAnimations(source, document);

  const size = sizeOf(modelBounds(document));
  if (size.every(Number.isFinite) && size.some(Boolean)) return;
  const { name: file, warnings } = source;
  throw new Refusal(
    warnings.length ? importMessages.noSurfacesLeft({ file, warnings }) : importMessages.noSurfaces({ file }),
  );
}
