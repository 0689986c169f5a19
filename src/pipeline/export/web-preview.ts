// What the viewer draws first: the web model with tiny textures and coarse meshes. Its nodes, primitives and
// materials are the web model's own, so the viewer swaps the full ones in without compiling a shader.
import type { Document, GLTF, Texture } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { collectGarbage } from '../collect-garbage';
import { modelBounds } from '../geometry/surfaces';
import { mapImages } from '../images/map-images';
import { decode, imageOf } from '../images/pixels';
import { readGlb } from '../io';
import { coarsen } from '../optimise/coarsen';
import { usesOf } from '../optimise/texture-usage';
import { sceneAndFiles, type NamedFile, type WebFiles } from './web-parts';

/** Up to these sizes, the full model loads about as fast as a preview would. */
const LIGHT_GEOMETRY_BYTES = 16_000;
const LIGHT_TEXTURES_BYTES = 4_000;
const TINY_TEXTURE_BYTES = 600;
/** A coarse mesh may have at most this share of the bytes, since the full one is loaded after it. */
const LARGEST_SHARE = 0.6;
/** In pixels, for all colour maps together and for each map. A normal map this small is flat. */
const COLOUR_PIXELS = 160 ** 2;
const SIDES = { colour: 128, data: 32, normal: 4 };

const dataUri = (type: string, bytes: Uint8Array): string =>
  `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;

const tinyCopies = new WeakMap<Uint8Array, Map<string, Promise<string>>>();

/** Made once for each image, since the sizes of a product share theirs. */
function tinyCopy(content: Uint8Array, side: number, lossless: boolean): Promise<string> {
  const copies = tinyCopies.get(content) ?? tinyCopies.set(content, new Map()).get(content)!;
  const key = `${side} ${lossless}`;
  const encode = async (): Promise<string> => {
    const options = { quality: 55, alphaQuality: 30, exact: true, smartSubsample: true, lossless };
    return dataUri(
      'image/webp',
      await imageOf(await decode(content, side))
        .webp(options)
        .toBuffer(),
    );
  };
  return copies.get(key) ?? copies.set(key, encode()).get(key)!;
}

/** `files` hold the same images as the document, in the arrays that other models may share. */
async function tinyImages(document: Document, files: NamedFile[]): Promise<string[]> {
  const uses = document.getRoot().listMaterials().flatMap(usesOf);
  const kindOf = (texture: Texture): keyof typeof SIDES => {
    const slots = uses.filter((use) => use.texture === texture).map(({ slot }) => slot);
    if (slots.some((slot) => /baseColor|emissive/.test(slot))) return 'colour';
    return slots.every((slot) => /normal/i.test(slot)) ? 'normal' : 'data';
  };
  const textures = document.getRoot().listTextures();
  const shared = Math.sqrt(COLOUR_PIXELS / textures.filter((texture) => kindOf(texture) === 'colour').length);
  return mapImages(textures, async (texture) => {
    const content = texture.getImage()!;
    const kind = kindOf(texture);
    if (content.length <= TINY_TEXTURE_BYTES) return dataUri(texture.getMimeType(), content);
    const original = files.find((file) => !Buffer.compare(file.content, content))?.content ?? content;
    return tinyCopy(original, Math.min(SIDES[kind], Math.max(SIDES.data, Math.round(shared))), kind === 'normal');
  });
}

/** Undefined for a model so light that it needs none. The scene has its images inside it. */
export async function previewOf(web: WebFiles): Promise<Pick<WebFiles, 'scene' | 'geometry'> | undefined> {
  const heavy = web.geometry.content.length > LIGHT_GEOMETRY_BYTES;
  const textureBytes = web.textures.reduce((sum, { content }) => sum + content.length, 0);
  if (!heavy && textureBytes <= LIGHT_TEXTURES_BYTES) return undefined;

  collectGarbage({ ended: true });
  const document = await readGlb(web.glb);
  let shape: { json: GLTF.IGLTF; geometry: NamedFile } = {
    json: JSON.parse(new TextDecoder().decode(web.scene)) as GLTF.IGLTF,
    geometry: web.geometry,
  };
  const images = await tinyImages(document, web.textures);
  const bounds = modelBounds(document);
  if (heavy) {
    await coarsen(document);
    document
      .createExtension(EXTMeshoptCompression)
      .setEncoderOptions({ method: EXTMeshoptCompression.EncoderMethod.FILTER });
    const coarse = await sceneAndFiles(document);
    if (coarse.geometry.content.length <= web.geometry.content.length * LARGEST_SHARE) shape = coarse;
  }
  if (shape.geometry === web.geometry && !images.length) return undefined;
  // The viewer frames the product by the full meshes' bounds, so that the camera stays when they arrive.
  const json = {
    ...shape.json,
    extras: { fullBounds: bounds },
    images: images.length ? images.map((uri) => ({ uri })) : undefined,
  };
  return { scene: new TextEncoder().encode(JSON.stringify(json)), geometry: shape.geometry };
}
