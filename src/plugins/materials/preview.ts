import { Mesh, RepeatWrapping, Texture, type Material } from 'three';
import { MessageError } from '../../contracts/message';
import { defineEffect, texturesOf, type Stage } from '../../stage';
import { piecesOf, type Piece } from '../../stage/parts';
import { materialMessages } from './messages';
import type { Restyled } from './restyle';
import { EditedMaterial } from './three-material';

export interface MaterialAssignments {
  /** For each part, each primitive's material: the upload's key, and the id that it is edited under. */
  parts: { part: number; materials: { key: number; id: string }[] }[];
  restyled: Restyled[];
}

const ANISOTROPY = 4;

async function loadTexture(stage: Stage, file: string): Promise<Texture> {
  const response = await fetch(await stage.fileUrl(file));
  if (!response.ok) throw new MessageError(materialMessages.textureNotLoaded({ status: response.status }));
  const image = await createImageBitmap(await response.blob(), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
  return Object.assign(new Texture(image, undefined, RepeatWrapping, RepeatWrapping), {
    flipY: false,
    anisotropy: ANISOTROPY,
  });
}

export default defineEffect<MaterialAssignments>((stage) => {
  const model = stage.model!;
  const { parser } = model;
  const pieces = piecesOf(model);
  const edited = new Map<string, EditedMaterial>();
  const files = new Map<string, Promise<Texture>>();
  /** Materials of the source's other variants. The stage does not know them, so they are disposed here. */
  const loadedLater = new Set<Material>();
  let latestUpdate = 0;

  async function baseOf({ geometry, material }: Piece, key: number): Promise<Material> {
    if (key < 0 || parser.associations.get(material)?.materials === key) return material;
    const proxy = new Mesh(geometry, (await parser.getDependency('material', key)) as Material);
    parser.assignFinalMaterial(proxy);
    for (const texture of texturesOf(proxy.material)) texture.anisotropy = ANISOTROPY;
    loadedLater.add(proxy.material);
    return proxy.material;
  }

  function textureOf(file: string): Promise<Texture> {
    const load = (): Promise<Texture> =>
      loadTexture(stage, file).catch((error: unknown) => {
        files.delete(file);
        throw error;
      });
    return files.get(file) ?? files.set(file, load()).get(file)!;
  }

  function keepOnly(materials: ReadonlyMap<string, unknown>, textures: ReadonlyMap<string, unknown>): void {
    for (const [name, material] of edited) if (!materials.has(name) && edited.delete(name)) material.dispose();
    for (const [file, texture] of files)
      if (!textures.has(file) && files.delete(file))
        texture.then(
          ({ image }) => (image as ImageBitmap).close(),
          () => undefined,
        );
  }

  return {
    async update({ parts, restyled }) {
      const thisUpdate = ++latestUpdate;
      const names = restyled.flatMap(({ maps }) => Object.values(maps).flatMap(({ file }) => file ?? []));
      const wanted = parts.flatMap(({ part, materials }) =>
        (pieces.get(part) ?? []).flatMap((piece, at) => (materials[at] ? { piece, ...materials[at] } : [])),
      );
      const [bases, textures] = await Promise.all([
        Promise.all(wanted.map(({ piece, key }) => baseOf(piece, key))),
        Promise.all(names.map(async (file) => [file, await textureOf(file)] as const)).then(
          (loaded) => new Map(loaded),
        ),
      ]);
      if (thisUpdate !== latestUpdate) return;

      const recipes = new Map(restyled.map((recipe) => [recipe.id, recipe]));
      const made = new Map<string, Material>();
      wanted.forEach(({ piece: { mesh, geometry }, id }, at) => {
        const base = bases[at]!;
        const recipe = mesh.isMesh ? recipes.get(id) : undefined;
        const name = `${id} ${base.uuid}`;
        if (recipe && !made.has(name)) {
          if (!edited.has(name)) edited.set(name, new EditedMaterial(base, geometry));
          made.set(name, edited.get(name)!.update(recipe, textures));
        }
        mesh.material = made.get(name) ?? base;
      });
      keepOnly(made, textures);
    },
    dispose() {
      latestUpdate++;
      for (const { mesh, material } of [...pieces.values()].flat()) mesh.material = material;
      keepOnly(new Map(), new Map());
      for (const owned of [...loadedLater].flatMap((material) => [material, ...texturesOf(material)])) owned.dispose();
    },
  };
});
