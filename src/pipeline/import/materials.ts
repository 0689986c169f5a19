// Translates the description of a material to glTF.
import type { Document, Material, Texture } from '@gltf-transform/core';
import type { Message } from '../../contracts/message';
import { clamp, type Rgb } from '../images/colour';
import { decodedOnce, isOpaque, type Pixels } from '../images/pixels';
import { checkLimit } from '../limits';
import { slotMessages } from '../messages';
import { pngOf, prepareImage, type WebImage } from './images/prepare-image';
import { addLayers, placeTexture } from './material-extensions';
import {
  asGrey,
  isCutOut,
  isNormalMap,
  normalsOfHeights,
  packMetalRough,
  withGreenTurned,
  withOpacity,
  type Values,
} from './material-maps';
import type { MapSlot, MapSpec, MaterialSpec } from './material-spec';
import { unnamedTextureMessages, warningMessages } from './messages';
import { referencedName } from './references';
import type { Source } from './source';

export type * from './material-spec';

const PLAIN_GREY: Rgb = [0.6, 0.6, 0.6];

/** The roughness that looks like a Phong exponent. */
export const roughnessOfShininess = (exponent: number): number => clamp((2 / (Math.max(0, exponent) + 2)) ** 0.25);

type Loaded = { spec: MapSpec; name: string; image: WebImage; pixels: Pixels };
type Maps = Partial<Record<MapSlot, Loaded>>;

const valuesOf = ({ spec, pixels }: Loaded, usual: NonNullable<MapSpec['channel']>): Values => ({
  pixels,
  channel: 'rgba'.indexOf(spec.channel ?? usual),
  inverted: spec.inverted ?? false,
});

export class Materials {
  private readonly images = new Map<unknown, Promise<WebImage | undefined>>();
  private readonly textures = new Map<WebImage, Texture>();
  private readonly derived = new Map<string, Promise<WebImage>>();
  private readonly ids = new Map<WebImage | undefined, number>();

  constructor(
    private readonly source: Source,
    private readonly document: Document,
  ) {}

  async create(spec: MaterialSpec): Promise<Material> {
    checkLimit(this.source.path, 'materials', this.document.getRoot().listMaterials().length + 1);
    const maps: Maps = {};
    for (const [slot, map] of Object.entries(spec.maps ?? {}) as [MapSlot, MapSpec | undefined][])
      maps[slot] =
        map &&
        (await this.load(map, () =>
          unnamedTextureMessages.ofMaterial({ slot: slotMessages[slot](), material: spec.name }),
        ));
    this.warnUnused(spec, Object.values(maps));

    // Exporters leave the colour black when there is a map. Use grey, or the model is black if the map is missing.
    const plain = spec.maps?.colour && !spec.colour?.some(Boolean) ? PLAIN_GREY : (spec.colour ?? PLAIN_GREY);
    const tinted = (map: Loaded | undefined, value: Rgb): Rgb =>
      (map ? (map.spec.tint ?? [1, 1, 1]) : value).map((part) => clamp(part || 0)) as Rgb;
    const scaled = (map: Loaded | undefined, value: number): number => clamp(map ? (map.spec.factor ?? 1) : value);
    const material = this.document
      .createMaterial(spec.name)
      .setBaseColorFactor([...tinted(maps.colour, plain), 1])
      .setEmissiveFactor(tinted(maps.emissive, spec.emissive ?? [0, 0, 0]))
      .setRoughnessFactor(scaled(maps.roughness, spec.roughness ?? 0.6))
      .setMetallicFactor(scaled(maps.metalness, spec.metalness ?? 0))
      .setDoubleSided(!spec.singleSided);
    addLayers(this.document, material, spec);

    await this.attachColour(material, spec, maps);
    await this.attachMetalRough(material, maps);
    if (maps.bump) await this.attachBump(material, maps.bump);
    this.attach(material, 'Emissive', maps.emissive);
    if (maps.occlusion) await this.attachOcclusion(material, maps.occlusion);
    return material;
  }

  private async attachColour(material: Material, spec: MaterialSpec, { colour, opacity }: Maps): Promise<void> {
    // Many exporters name the colour map for opacity too, whether or not it has any alpha.
    const idle = opacity?.image === colour?.image && opacity && !opacity.spec.channel && isOpaque(opacity.pixels);
    const cover = idle ? undefined : opacity;
    const alpha = clamp((cover ? cover.spec.factor : spec.opacity) ?? 1);
    material.setAlpha(alpha).setAlphaMode(alpha < 1 ? 'BLEND' : 'OPAQUE');
    if (cover) {
      const values = valuesOf(cover, isOpaque(cover.pixels) ? 'g' : 'a');
      const image =
        cover.image === colour?.image && values.channel === 3 && !values.inverted
          ? cover.image
          : await this.derive('opacity', [colour, cover], () => withOpacity(colour?.pixels, values));
      this.attach(material, 'BaseColor', colour ?? cover, image);
      const pixels = await decodedOnce(image.bytes);
      if (alpha === 1 && !isOpaque(pixels)) material.setAlphaMode(isCutOut(pixels) ? 'MASK' : 'BLEND');
    } else this.attach(material, 'BaseColor', colour);
    if (spec.alphaCutoff && material.getAlphaMode() !== 'OPAQUE')
      material.setAlphaMode('MASK').setAlphaCutoff(clamp(spec.alphaCutoff));
  }

  private async attachMetalRough(material: Material, { roughness, metalness }: Maps): Promise<void> {
    if (!roughness && !metalness) return;
    const image = await this.derive('packed', [roughness, metalness], () =>
      packMetalRough(roughness && valuesOf(roughness, 'g'), metalness && valuesOf(metalness, 'b')),
    );
    this.attach(material, 'MetallicRoughness', roughness ?? metalness, image);
  }

  private async attachBump(material: Material, bump: Loaded): Promise<void> {
    const { kind = isNormalMap(bump.pixels) ? 'normal' : 'height', strength = 1, inverted } = bump.spec;
    const image =
      kind === 'height'
        ? await this.derive(`bump ${strength}`, [bump], async () => normalsOfHeights(valuesOf(bump, 'g'), strength))
        : inverted
          ? await this.derive('green', [bump], async () => withGreenTurned(bump.pixels))
          : bump.image;
    this.attach(material, 'Normal', bump, image);
    if (kind === 'normal') material.setNormalScale(strength);
  }

  private async attachOcclusion(material: Material, occlusion: Loaded): Promise<void> {
    const values = valuesOf(occlusion, 'r');
    const image =
      values.channel || values.inverted
        ? await this.derive('grey', [occlusion], async () => asGrey(values))
        : occlusion.image;
    this.attach(material, 'Occlusion', occlusion, image);
    material.setOcclusionStrength(clamp(occlusion.spec.strength ?? 1));
  }

  private warnUnused({ name: material, unused = [] }: MaterialSpec, used: (Loaded | undefined)[]): void {
    const names = new Set(unused.map(({ references }) => referencedName(references[0] ?? '')));
    for (const map of used) names.delete(map?.name ?? '');
    const files = [...names].filter(Boolean).join(', ');
    if (files) this.source.warn(warningMessages.unusedMaps({ material, files }));
    else if (names.size) this.source.warn(warningMessages.unusedEmbeddedMaps({ material }));
  }

  /** `describe` stands in for the name of an embedded image that has none. */
  private async load(spec: MapSpec, describe: () => Message): Promise<Loaded | undefined> {
    const name = referencedName(spec.references[0] ?? 'embedded image');
    const read = async (): Promise<WebImage | undefined> => {
      let bytes = spec.embedded;
      for (const reference of spec.references) bytes ??= (await this.source.open(reference, spec.from))?.bytes;
      if (bytes) return prepareImage(this.source, spec.references.length ? name : describe, bytes);
      this.source.warnMissing(name);
      return undefined;
    };
    const key = spec.references.join('\n') || spec.embedded;
    if (!this.images.has(key)) checkLimit(this.source.path, 'textures', this.images.set(key, read()).size);
    const image = await this.images.get(key);
    return image && { spec, name, image, pixels: await decodedOnce(image.bytes) };
  }

  /** Makes an image from others once, however many materials share them. */
  private derive(how: string, from: (Loaded | undefined)[], make: () => Promise<Pixels>): Promise<WebImage> {
    const key = [
      how,
      ...from.map((map) => this.ids.get(map?.image) ?? this.ids.set(map?.image, this.ids.size).size - 1),
      ...from.flatMap((map) => [map?.spec.channel, map?.spec.inverted]),
    ].join();
    if (!this.derived.has(key))
      checkLimit(this.source.path, 'textures', this.derived.set(key, make().then(pngOf)).size);
    return this.derived.get(key)!;
  }

  private attach(
    material: Material,
    slot: 'BaseColor' | 'Emissive' | 'Normal' | 'MetallicRoughness' | 'Occlusion',
    map: Loaded | undefined,
    image = map?.image,
  ): void {
    if (!map || !image) return;
    if (!this.textures.has(image))
      this.textures.set(image, this.document.createTexture(map.name).setImage(image.bytes).setMimeType(image.type));
    material[`set${slot}Texture`](this.textures.get(image)!);
    placeTexture(this.document, material[`get${slot}TextureInfo`]()!, map.spec);
  }
}
