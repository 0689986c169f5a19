// Translates the description of a material to glTF.
import type { Document, Material } from '@gltf-transform/core';
import type { Convention } from '../../contracts/conversion';
import { clamp, type Rgb } from '../images/colour';
import { decodedOnce, isOpaque, mapChannels } from '../images/pixels';
import { checkLimit } from '../limits';
import { slotMessages } from '../messages';
import { addLayers, placeTexture } from './material-extensions';
import { MaterialImages, type Loaded } from './material-images';
import {
  asGrey,
  isCutOut,
  isGrey,
  isNormalMap,
  mixedWith,
  normalsOfHeights,
  openGlName,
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

export const PLAIN_GREY: Rgb = [0.6, 0.6, 0.6];

/** The roughness that looks like a Phong exponent. */
export const roughnessOfShininess = (exponent: number): number => clamp((2 / (Math.max(0, exponent) + 2)) ** 0.25);

/** Phong has no metal, so tools write one as black with a coloured highlight, which nothing else has. */
export function metalOfPhong(diffuse?: Rgb, specular?: Rgb): Pick<MaterialSpec, 'colour' | 'metalness'> | undefined {
  if (!diffuse || !specular || Math.max(...diffuse) > 0.01) return undefined;
  return Math.max(...specular) - Math.min(...specular) > 0.15 ? { colour: specular, metalness: 1 } : undefined;
}

/** A surface with no opacity at all still has its highlights: it is glass. Its diffuse colour may be left black. */
export const glassOf = (colour?: Rgb): Pick<MaterialSpec, 'colour' | 'opacity' | 'transmission'> => ({
  colour: colour?.some(Boolean) ? colour : [1, 1, 1],
  opacity: 1,
  transmission: 1,
});

type Maps = Partial<Record<MapSlot, Loaded>>;

const valuesOf = ({ spec, pixels }: Loaded, usual: NonNullable<MapSpec['channel']>): Values => ({
  pixels,
  channel: 'rgba'.indexOf(spec.channel ?? usual),
  inverted: spec.inverted ?? false,
});

const origins = new WeakMap<Material, { factory: Materials; spec: MaterialSpec }>();

/** What a material was made from. One of a glTF file has no description. */
export const originOf = (material: Material) => origins.get(material);

const textured = new WeakSet<Material>();

/** For a reader, whose materials get their textures only after it has returned. */
export const hasColourMap = (material: Material): boolean => textured.has(material);

export class Materials {
  private readonly images: MaterialImages;

  constructor(
    private readonly source: Source,
    private readonly document: Document,
  ) {
    this.images = new MaterialImages(source, document);
  }

  /** A material with maps gets them, and its colour and other factors, only after the reader has returned. */
  async create({ byConvention = {}, ...spec }: MaterialSpec): Promise<Material> {
    for (const [convention, values] of Object.entries(byConvention))
      if (this.source.follows(convention as Convention, spec.name)) Object.assign(spec, values);
    checkLimit(this.source.path, 'materials', this.document.getRoot().listMaterials().length + 1);
    const material = this.document.createMaterial(spec.name).setDoubleSided(!spec.singleSided);
    addLayers(this.document, material, spec);
    origins.set(material, { factory: this, spec });

    const loads = new Map<MapSlot, () => Promise<Loaded | undefined>>();
    for (const [slot, map] of Object.entries(spec.maps ?? {}) as [MapSlot, MapSpec | undefined][]) {
      const describe = () => unnamedTextureMessages.ofMaterial({ slot: slotMessages[slot](), material: spec.name });
      const load = map && (await this.images.find(map, describe, slot));
      if (load) loads.set(slot, load);
    }
    if (loads.has('colour')) textured.add(material);
    const paint = async (): Promise<void> => {
      const maps: Maps = {};
      for (const [slot, load] of loads) maps[slot] = await load();
      await this.paint(material, spec, maps);
    };
    await (loads.size ? this.source.afterCounting(paint) : paint());
    return material;
  }

  private async paint(material: Material, spec: MaterialSpec, maps: Maps): Promise<void> {
    this.warnUnused(spec, Object.values(maps));
    if (spec.simplified) this.source.warn(warningMessages.simplifiedMaps({ material: spec.name }));

    // Exporters leave the colour black when there is a map. Use grey, or the model is black if the map is missing.
    const plain = spec.maps?.colour && !spec.colour?.some(Boolean) ? PLAIN_GREY : (spec.colour ?? PLAIN_GREY);
    const { roughness = 0.6, metalness = 0 } = spec;
    maps.colour = await this.mixed(maps.colour, spec.colour ?? plain, true);
    maps.roughness = await this.mixed(maps.roughness, [roughness], false);
    maps.metalness = await this.mixed(maps.metalness, [metalness], false);
    const tinted = (map: Loaded | undefined, value: Rgb): Rgb =>
      (map ? (map.spec.tint ?? [1, 1, 1]) : value).map((part) => clamp(part || 0)) as Rgb;
    const scaled = (map: Loaded | undefined, value: number): number => clamp(map ? (map.spec.factor ?? 1) : value);
    material
      .setBaseColorFactor([...tinted(maps.colour, spec.vertexColoured ? [1, 1, 1] : plain), 1])
      .setEmissiveFactor(tinted(maps.emissive, spec.emissive ?? [0, 0, 0]))
      .setRoughnessFactor(scaled(maps.roughness, roughness))
      .setMetallicFactor(scaled(maps.metalness, metalness));

    await this.attachColour(material, spec, maps);
    await this.attachMetalRough(material, maps);
    if (maps.bump) await this.attachBump(material, maps.bump);
    this.attach(material, 'Emissive', maps.emissive);
    if (maps.occlusion) await this.attachOcclusion(material, maps.occlusion);
  }

  private async attachColour(material: Material, spec: MaterialSpec, { colour, opacity }: Maps): Promise<void> {
    // Many exporters name the colour map for opacity too, whether or not it has any alpha.
    const idle = opacity?.image === colour?.image && opacity && !opacity.spec.channel && isOpaque(opacity.pixels);
    const cover = idle ? undefined : opacity;
    const alpha = clamp((cover ? cover.spec.factor : spec.opacity) ?? 1);
    if (alpha < 1) material.setAlpha(alpha).setAlphaMode('BLEND');
    if (cover) {
      const values = valuesOf(cover, isOpaque(cover.pixels) ? 'g' : 'a');
      const image =
        cover.image === colour?.image && values.channel === 3 && !values.inverted
          ? cover.image
          : await this.images.derive('opacity', [colour, cover], () => withOpacity(colour?.pixels, values));
      this.attach(material, 'BaseColor', colour ?? cover, image);
      const pixels = await decodedOnce(image.bytes);
      if (material.getAlphaMode() === 'OPAQUE' && !isOpaque(pixels))
        material.setAlphaMode(spec.alphaCutoff !== 0 && isCutOut(pixels) ? 'MASK' : 'BLEND');
    } else if (colour && alpha < 1 && spec.statesOpacity && !isOpaque(colour.pixels)) {
      const solid = () => mapChannels(colour.pixels, (byte, channel) => (channel < 3 ? byte : 255));
      this.attach(material, 'BaseColor', colour, await this.images.derive('solid', [colour], solid));
    } else this.attach(material, 'BaseColor', colour);
    if (spec.alphaCutoff && material.getAlphaMode() !== 'OPAQUE')
      material.setAlphaMode('MASK').setAlphaCutoff(clamp(spec.alphaCutoff));
  }

  private async attachMetalRough(material: Material, { roughness, metalness }: Maps): Promise<void> {
    if (!roughness && !metalness) return;
    const image = await this.images.derive('packed', [roughness, metalness], () =>
      packMetalRough(roughness && valuesOf(roughness, 'g'), metalness && valuesOf(metalness, 'b')),
    );
    this.attach(material, 'MetallicRoughness', roughness ?? metalness, image);
  }

  private async attachBump(material: Material, bump: Loaded): Promise<void> {
    const { kind: stated = isNormalMap(bump.pixels) ? 'normal' : 'height', strength = 1, inverted } = bump.spec;
    // Blender writes a Bump node's heights into USD's slot for normals.
    const kind = isGrey(bump.pixels) ? 'height' : stated;
    const image =
      kind === 'height'
        ? await this.images.derive(`bump ${strength}`, [bump], () => normalsOfHeights(valuesOf(bump, 'g'), strength))
        : inverted
          ? await this.images.derive('green', [bump], () => withGreenTurned(bump.pixels))
          : bump.image;
    this.attach(material, 'Normal', image === bump.image ? bump : { ...bump, name: openGlName(bump.name) }, image);
    if (kind === 'normal') material.setNormalScale(strength);
  }

  private async attachOcclusion(material: Material, occlusion: Loaded): Promise<void> {
    const values = valuesOf(occlusion, 'r');
    const image =
      values.channel || values.inverted
        ? await this.images.derive('grey', [occlusion], () => asGrey(values))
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

  /** A map that has only a share, mixed with the plain value. */
  private async mixed(map: Loaded | undefined, plain: number[], srgb: boolean): Promise<Loaded | undefined> {
    const { amount = 1, inverted } = map?.spec ?? {};
    if (!map || (amount >= 1 && !(srgb && inverted))) return map;
    const image = await this.images.derive(`mixed ${amount} ${plain} ${srgb}`, [map], () =>
      mixedWith(map.pixels, plain, { amount: clamp(amount), inverted, srgb }),
    );
    return { ...map, spec: { ...map.spec, inverted: false }, image, pixels: await decodedOnce(image.bytes) };
  }

  private attach(
    material: Material,
    slot: 'BaseColor' | 'Emissive' | 'Normal' | 'MetallicRoughness' | 'Occlusion',
    map: Loaded | undefined,
    image = map?.image,
  ): void {
    if (!map || !image) return;
    material[`set${slot}Texture`](this.images.textureOf(image, map.name));
    placeTexture(this.document, material[`get${slot}TextureInfo`]()!, map.spec);
  }
}
