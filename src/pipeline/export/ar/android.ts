import {
  ImageUtils,
  type Document,
  type Material,
  type Node,
  type Skin,
  type Texture,
  type TextureInfo,
} from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';
import { movements } from '../../geometry/pose';
import { createAccessor, createPrimitive, floatsOf } from '../../geometry/primitives';
import { identity, sceneOf } from '../../geometry/surfaces';
import { transformed } from '../../geometry/triangles';
import { clamp, WHITE, type Rgb, type Rgba } from '../../images/colour';
import type { Look, TextureMap } from '../../images/look';
import { mapImages } from '../../images/map-images';
import { fileOf } from '../../images/pixels';
import { createDocument, writeGlb } from '../../io';
import type { ArImage, ArImages } from './ar-images';
import type { ArScene } from './ar-scene';
import { bindsAfter } from './bind-space';

type WrapMode = Parameters<TextureInfo['setWrapS']>[0];

function memoised<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

function isJpeg(map: TextureMap | undefined): boolean {
  const file = map && fileOf(map.pixels);
  return file !== undefined && ImageUtils.getMimeType(file) === 'image/jpeg';
}

/**
 * The look whose factors are worked into the images, which the USDZ then shares. Those of a JPEG stay in the
 * material, since it would grow if it were encoded again.
 */
function bakedPart(look: Look): Look {
  const { maps } = look;
  return {
    ...look,
    ...(isJpeg(maps.colour) && !look.glow.some(Boolean) && { colour: [...WHITE, 1] }),
    ...(isJpeg(maps.emissive) && Math.max(...look.emissive) <= 1 && { emissive: WHITE }),
    ...(isJpeg(maps.normal) && { normalScale: 1 }),
    ...(isJpeg(maps.metalRough) && { roughness: 1, metalness: 1 }),
    ...(isJpeg(maps.occlusion) && { occlusionStrength: 1 }),
  };
}

function imagesOf(look: Look, images: ArImages): Promise<(ArImage | undefined)[]> {
  const baked = bakedPart(look);
  return Promise.all([images.colour(baked), images.emissive(baked), images.normal(baked), images.packed(baked)]);
}

/** What is left of a factor beside the part of it that is in the image. */
const left = (factor: number, baked: number): number => (factor === baked ? 1 : factor);

async function createMaterial(
  document: Document,
  look: Look,
  images: ArImages,
  textureOf: (image: ArImage) => Texture,
): Promise<Material> {
  const { maps } = look;
  const baked = bakedPart(look);
  const material = document
    .createMaterial(look.name)
    .setBaseColorFactor(
      look.colour.map((value, at) =>
        clamp(maps.colour ? left(value, baked.colour[at]!) : value + (look.glow[at] ?? 0)),
      ) as Rgba,
    )
    .setEmissiveFactor(
      look.emissive.map((value, at) => clamp(maps.emissive ? left(value, baked.emissive[at]!) : value)) as Rgb,
    )
    .setMetallicFactor(maps.metalRough ? left(look.metalness, baked.metalness) : look.metalness)
    .setRoughnessFactor(maps.metalRough ? left(look.roughness, baked.roughness) : look.roughness)
    .setNormalScale(left(look.normalScale, baked.normalScale))
    .setOcclusionStrength(left(look.occlusionStrength, baked.occlusionStrength))
    .setAlphaMode(look.alphaMode)
    .setAlphaCutoff(look.alphaCutoff)
    .setDoubleSided(look.doubleSided);
  if (look.unlit)
    material.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());

  const [colour, emissive, normal, packed] = await imagesOf(look, images);
  const attach = (
    slot: 'BaseColor' | 'Emissive' | 'Normal' | 'MetallicRoughness' | 'Occlusion',
    map: TextureMap | undefined,
    image: ArImage | undefined,
  ): void => {
    if (!map || !image) return;
    material[`set${slot}Texture`](textureOf(image));
    material[`get${slot}TextureInfo`]()!
      .setWrapS(map.mapping.wrapS as WrapMode)
      .setWrapT(map.mapping.wrapT as WrapMode);
  };
  attach('BaseColor', maps.colour, colour);
  attach('Emissive', maps.emissive, emissive);
  attach('Normal', maps.normal, normal);
  attach('MetallicRoughness', maps.metalRough, packed);
  attach('Occlusion', maps.occlusion, packed);
  return material;
}

/** A GLB for Scene Viewer: no compression, and no extension but unlit. */
export async function writeAndroid(
  { parts, animation, binds, offset }: ArScene,
  images: ArImages,
  copyright?: string,
): Promise<Uint8Array> {
  const document = createDocument();
  if (copyright) document.getRoot().getAsset().copyright = copyright;
  const root = document.createNode('Product').setTranslation(offset);
  sceneOf(document).addChild(root);
  // glTF wants a skinned mesh outside the root, so its vertices take the offset.
  const shift = mat4.fromTranslation(identity(), offset);

  const textureOf = memoised(({ content, type }: ArImage) =>
    document.createTexture().setImage(content).setMimeType(`image/${type}`),
  );
  const materialOf = memoised((look: Look) => createMaterial(document, look, images, textureOf));
  const copyOf: (node: Node) => Node = memoised((node: Node) => {
    const copy = document
      .createNode(node.getName())
      .setTranslation(node.getTranslation())
      .setRotation(node.getRotation())
      .setScale(node.getScale());
    const parent = node.getParentNode();
    (parent ? copyOf(parent) : root).addChild(copy);
    return copy;
  });
  const holderOf = memoised((owner: Node | Skin | undefined) => {
    const holder = document.createNode().setMesh(document.createMesh());
    if (owner?.propertyType !== 'Skin') return (owner ? copyOf(owner) : root).addChild(holder) && holder;
    const matrices = bindsAfter(binds.get(owner)!, shift).flatMap((matrix) => [...matrix]);
    const skin = document.createSkin().setInverseBindMatrices(createAccessor(document, 16, new Float32Array(matrices)));
    for (const joint of owner.listJoints()) skin.addJoint(copyOf(joint));
    sceneOf(document).addChild(holder.setSkin(skin));
    return holder;
  });

  // Encoded side by side first, then added in order, so that the same input gives the same bytes.
  await mapImages([...new Set(parts.map(({ look }) => look))], (look) => imagesOf(look, images));
  for (const { mesh, look } of parts)
    holderOf(mesh.skin ?? mesh.anchor)
      .getMesh()!
      .addPrimitive(createPrimitive(document, mesh.skin ? transformed(mesh, shift) : mesh, await materialOf(look)));

  if (animation) {
    const copy = document.createAnimation(animation.getName());
    const accessorOf = memoised((source: Parameters<typeof floatsOf>[0]) =>
      createAccessor(document, source.getElementSize(), floatsOf(source)),
    );
    for (const { node, path, sampler: source } of movements(animation)) {
      const sampler = document
        .createAnimationSampler()
        .setInput(accessorOf(source.getInput()!))
        .setOutput(accessorOf(source.getOutput()!))
        .setInterpolation(source.getInterpolation());
      copy
        .addSampler(sampler)
        .addChannel(
          document.createAnimationChannel().setTargetNode(copyOf(node)).setTargetPath(path).setSampler(sampler),
        );
    }
  }
  return writeGlb(document);
}
