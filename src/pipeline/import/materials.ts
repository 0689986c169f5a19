// One description of a material for OBJ, FBX and 3DM, and its translation to glTF.
import { TextureInfo, type Document, type Material, type Texture } from '@gltf-transform/core';
import { KHRMaterialsTransmission, KHRTextureTransform } from '@gltf-transform/extensions';
import type { Message } from '../../contracts/message';
import { clamp, type Rgb } from '../images/colour';
import { decodedOnce, isOpaque, type Pixels } from '../images/pixels';
import { checkLimit } from '../limits';
import { slotMessages } from '../messages';
import { pngOf, prepareImage, type WebImage } from './images/prepare-image';
import { isCutOut, isNormalMap, normalsOfHeights, packMetalRough, withOpacity } from './material-maps';
import { unnamedTextureMessages, warningMessages } from './messages';
import { referencedName } from './references';
import type { Source } from './source';

export interface MapSpec {
  /** The ways in which the file names the image, the most exact first. */
  references: string[];
  /** The file that holds the references, if not the model. */
  from?: string;
  embedded?: Uint8Array;
  uvSet?: number;
  /** With v up, and the rotation in radians. */
  placement?: { offset: number[]; scale: number[]; rotation: number };
  clamped?: boolean;
  strength?: number;
}

/** `bump` is a normal map or a height map. */
export type MapSlot = 'colour' | 'opacity' | 'emissive' | 'bump' | 'roughness' | 'metalness' | 'occlusion';

/** Colours are linear. A map replaces its plain value. */
export interface MaterialSpec {
  name: string;
  colour?: Rgb;
  opacity?: number;
  emissive?: Rgb;
  roughness?: number;
  metalness?: number;
  transmission?: number;
  /** The roughness map is a glossiness map. */
  glossy?: boolean;
  maps?: Partial<Record<MapSlot, MapSpec>>;
  /** Maps of kinds that glTF has no place for, such as ambient and specular. */
  unused?: MapSpec[];
}

const PLAIN_GREY: Rgb = [0.6, 0.6, 0.6];

/** The roughness that looks like a Phong exponent. */
export const roughnessOfShininess = (exponent: number): number => clamp((2 / (Math.max(0, exponent) + 2)) ** 0.25);

type Loaded = { spec: MapSpec; name: string; image: WebImage; pixels: Pixels };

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
    const maps: Partial<Record<MapSlot, Loaded>> = {};
    for (const [slot, map] of Object.entries(spec.maps ?? {}) as [MapSlot, MapSpec | undefined][])
      maps[slot] =
        map &&
        (await this.load(map, () =>
          unnamedTextureMessages.ofMaterial({ slot: slotMessages[slot](), material: spec.name }),
        ));
    this.warnUnused(spec, Object.values(maps));

    // Exporters leave the colour black when there is a map. Use grey, or the model is black if the map is missing.
    const plain = spec.maps?.colour && !spec.colour?.some(Boolean) ? PLAIN_GREY : (spec.colour ?? PLAIN_GREY);
    const opacity = maps.opacity ? 1 : clamp(spec.opacity ?? 1);
    const inRange = (colour: Rgb): Rgb => colour.map((value) => clamp(value || 0)) as Rgb;
    const material = this.document
      .createMaterial(spec.name)
      .setBaseColorFactor([...inRange(maps.colour ? [1, 1, 1] : plain), opacity])
      .setEmissiveFactor(inRange(maps.emissive ? [1, 1, 1] : (spec.emissive ?? [0, 0, 0])))
      .setRoughnessFactor(maps.roughness ? 1 : clamp(spec.roughness ?? 0.6))
      .setMetallicFactor(maps.metalness ? 1 : clamp(spec.metalness ?? 0))
      .setAlphaMode(opacity < 1 ? 'BLEND' : 'OPAQUE')
      // These formats have no such setting, and the tools that write them draw both sides.
      .setDoubleSided(true);
    if (spec.transmission) {
      material.setExtension(
        'KHR_materials_transmission',
        this.document
          .createExtension(KHRMaterialsTransmission)
          .createTransmission()
          .setTransmissionFactor(clamp(spec.transmission)),
      );
    }

    const { colour, opacity: cover, bump, roughness, metalness } = maps;
    // Many exporters name the colour map for opacity too, whether or not it has any alpha.
    if (cover && !(cover.image === colour?.image && isOpaque(cover.pixels))) {
      const image = await this.derive('opacity', [colour, cover], () => withOpacity(colour?.pixels, cover.pixels));
      this.attach(material, 'BaseColor', colour ?? cover, image);
      material.setAlphaMode(isCutOut(await decodedOnce(image.bytes)) ? 'MASK' : 'BLEND');
    } else this.attach(material, 'BaseColor', colour);
    if (roughness ?? metalness) {
      const image = await this.derive(`packed ${spec.glossy}`, [roughness, metalness], () =>
        packMetalRough(roughness?.pixels, metalness?.pixels, spec.glossy ?? false),
      );
      this.attach(material, 'MetallicRoughness', roughness ?? metalness, image);
    }
    if (bump) {
      const strength = bump.spec.strength ?? 1;
      this.attach(
        material,
        'Normal',
        bump,
        isNormalMap(bump.pixels)
          ? bump.image
          : await this.derive(`bump ${strength}`, [bump], async () => normalsOfHeights(bump.pixels, strength)),
      );
    }
    this.attach(material, 'Emissive', maps.emissive);
    this.attach(material, 'Occlusion', maps.occlusion);
    return material;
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
    const { uvSet = 0, placement, clamped } = map.spec;
    const info = material[`set${slot}Texture`](this.textures.get(image)!)
      [`get${slot}TextureInfo`]()!
      .setTexCoord(uvSet);
    if (clamped) info.setWrapS(TextureInfo.WrapMode.CLAMP_TO_EDGE!).setWrapT(TextureInfo.WrapMode.CLAMP_TO_EDGE!);

    const {
      offset: [moveU = 0, moveV = 0],
      scale: [scaleU = 1, scaleV = 1],
      rotation,
    } = placement ?? { offset: [], scale: [], rotation: 0 };
    if (!moveU && !moveV && !rotation && scaleU === 1 && scaleV === 1) return;
    // glTF's v points down, so its origin is the other corner.
    const transform = this.document
      .createExtension(KHRTextureTransform)
      .createTransform()
      .setScale([scaleU, scaleV])
      .setRotation(rotation);
    info.setExtension(
      'KHR_texture_transform',
      transform.setOffset([moveU - Math.sin(rotation) * scaleV, 1 - moveV - Math.cos(rotation) * scaleV]),
    );
  }
}
