import type { Document, Material, Mesh } from '@gltf-transform/core';
import { createPrimitive } from '../../geometry/primitives';
import { checkLimit } from '../../limits';
import { hasColourMap, Materials } from '../materials';
import type { Source } from '../source';
import { addTargets, weightsOf, type Channel } from './blend-shapes';
import type { Geometry, Piece } from './geometry';
import { LAYER_PROPERTIES, materialSpec } from './materials';
import { inputsOf, type FbxObject, type FbxScene } from './objects';
import { AT_REST } from './transforms';

/** A position and a normal. */
const TARGET_BYTES_PER_VERTEX = 24;

type MeshMaker = (model: FbxObject, owner: FbxObject, geometry: Geometry, channels: Channel[]) => Promise<Mesh>;

/** Models with the same geometry and materials share a mesh. */
export function meshMaker(source: Source, scene: FbxScene, document: Document): MeshMaker {
  const factory = new Materials(source, document);
  const ids = new Map([...scene.objects.values()].map((object, at) => [object as FbxObject | undefined, at]));
  const materials = new Map<string, Material>();
  const meshes = new Map<string, Mesh>();
  let targetBytes = 0;
  let primitives = 0;

  async function materialOf(
    model: FbxObject,
    { slot, textureSlots, mesh }: Piece,
    uvSetNames: string[],
  ): Promise<Material> {
    const own = inputsOf(model, 'Material');
    const material = own[slot] ?? own[0];
    const layered = Object.entries(textureSlots).flatMap(([layer, at]) =>
      inputsOf(model, 'Texture')
        .slice(at, at + 1)
        .map((object) => ({ object, property: LAYER_PROPERTIES[layer] ?? layer })),
    );
    const tinted = !material && mesh.attributes.COLOR_0 !== undefined;
    const key = [tinted, ...[material, ...layered.map(({ object }) => object)].map((object) => ids.get(object))].join();
    if (!materials.has(key))
      materials.set(
        key,
        await factory.create({
          ...materialSpec(scene, material, [...(material?.inputs ?? []), ...layered], uvSetNames),
          vertexColoured: tinted,
        }),
      );
    return materials.get(key)!;
  }

  return async (model, owner, { pieces, uvSetNames }, channels) => {
    const key = [owner, ...inputsOf(model, 'Material'), ...inputsOf(model, 'Texture')]
      .map((object) => ids.get(object))
      .join();
    if (meshes.has(key)) return meshes.get(key)!;
    const mesh = document.createMesh(model.name).setWeights(weightsOf(channels, AT_REST));
    for (const piece of pieces) {
      const material = await materialOf(model, piece, uvSetNames);
      // Beside a texture, vertex colours are masks for a game engine, which the artist's own tool does not show.
      const masked = piece.mesh.attributes.COLOR_0 && hasColourMap(material);
      if (masked) source.warnLeftOut('vertexColours');
      const shown = masked
        ? { ...piece.mesh, attributes: { ...piece.mesh.attributes, COLOR_0: undefined } }
        : piece.mesh;
      const primitive = createPrimitive(document, shown, material);
      targetBytes += mesh.getWeights().length * (piece.sources?.length ?? 0) * TARGET_BYTES_PER_VERTEX;
      checkLimit(source.path, 'decodedBytes', targetBytes);
      checkLimit(source.path, 'pieces', (primitives += 1 + mesh.getWeights().length));
      addTargets(document, primitive, piece, channels);
      mesh.addPrimitive(primitive);
    }
    return meshes.set(key, mesh).get(key)!;
  };
}
