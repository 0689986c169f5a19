import { PropertyType, type Document } from '@gltf-transform/core';
import { EXTMeshoptCompression, EXTTextureAVIF, EXTTextureWebP, KHRMeshQuantization } from '@gltf-transform/extensions';
import { dedup, prune, resample } from '@gltf-transform/functions';
import { collectGarbage } from '../collect-garbage';
import { diagonalOf } from '../geometry/surfaces';
import { mapImages } from '../images/map-images';
import { MAX_SIDE } from '../images/pixels';
import { lineariseRotations } from '../optimise/animations';
import { layersOf } from '../optimise/layers';
import { copyForWeb } from '../optimise/lighten';
import { optimiseMeshes } from '../optimise/meshes';
import { shareAccessors } from '../optimise/share-accessors';
import { hashOf, NO_CACHE, type TextureCache } from '../optimise/texture-cache';
import { usageOf } from '../optimise/texture-usage';
import { encodeTexture, isEncoded, type EncodedTexture } from '../optimise/textures';
import { dropPrivateData } from './private-data';
import { splitGlb, type WebFiles } from './web-parts';

/** Up to this many pixels in all, the encoder may take six times as long to save about a tenth. */
const THOROUGH_PIXELS = 3.2e6;

function encodeTextures(
  source: Document,
  diagonal: number,
  cache: TextureCache,
): Promise<(EncodedTexture | undefined)[]> {
  const textures = source.getRoot().listTextures();
  const usages = usageOf(source);
  const pixels = textures.reduce(
    (sum, texture) =>
      sum + (texture.getSize() ?? [MAX_SIDE, MAX_SIDE]).reduce((area, side) => area * Math.min(MAX_SIDE, side), 1),
    0,
  );
  const effort = pixels <= THOROUGH_PIXELS ? 3 : 1;
  return mapImages(textures, async (texture) => {
    const usage = usages.get(texture);
    if (!usage) return undefined;
    if (isEncoded(texture)) return { content: texture.getImage()!, format: 'webp' as const };
    // The cache key omits the factors, which only tune the quality, so that a new colour or gloss reuses the texture.
    const inputs = [
      hashOf(texture.getImage()!),
      hashOf(usage.covered),
      usage.gains.map(Boolean),
      usage.share.toPrecision(1),
      (diagonal * usage.repeatsPerMetre).toPrecision(2),
    ];
    return cache(inputs, () => encodeTexture(texture, usage, diagonal, effort));
  });
}

/** The model for browsers: meshopt geometry, and textures in whichever format is smallest. The source is left as it was. */
export async function exportWeb(source: Document, cache = NO_CACHE): Promise<WebFiles> {
  const diagonal = diagonalOf(source);
  const document = await copyForWeb(source);
  const copies = document.getRoot().listTextures();
  const [encoded] = await Promise.all([
    encodeTextures(source, diagonal, cache),
    optimiseMeshes(document, diagonal, layersOf(source)),
  ]);

  for (const extension of document.getRoot().listExtensionsUsed())
    if (/texture_(webp|avif)/.test(extension.extensionName)) extension.dispose();
  encoded.forEach((texture, at) => {
    if (!texture) return copies[at]!.dispose();
    const { content, format } = texture;
    copies[at]!.setImage(content)
      .setMimeType(`image/${format}`)
      .setURI(`${hashOf(content)}.${format}`);
    if (format === 'avif') document.createExtension(EXTTextureAVIF).setRequired(true);
    if (format === 'webp') document.createExtension(EXTTextureWebP).setRequired(true);
  });
  const { NODE, MESH, PRIMITIVE, MATERIAL, TEXTURE, ACCESSOR } = PropertyType;
  lineariseRotations(document);
  await document.transform(
    resample({ cleanup: false }),
    prune({
      propertyTypes: [NODE, MESH, PRIMITIVE, MATERIAL, TEXTURE, ACCESSOR],
      keepAttributes: true,
      keepSolidTextures: true,
    }),
    dedup({ propertyTypes: [TEXTURE] }),
    shareAccessors,
  );
  dropPrivateData(document);
  document.createExtension(KHRMeshQuantization).setRequired(true);
  document
    .createExtension(EXTMeshoptCompression)
    .setRequired(true)
    .setEncoderOptions({ method: EXTMeshoptCompression.EncoderMethod.FILTER });
  collectGarbage({ ended: true });
  return splitGlb(document);
}
