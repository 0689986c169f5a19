// Turns the triangles of a 3MF object into one primitive for each material.
import type { Document, Material, Mesh } from '@gltf-transform/core';
import sharp from 'sharp';
import { baseName } from '../../../contracts/files';
import { createPrimitive } from '../../geometry/primitives';
import { hexOfLinear, linearOfHex, type Rgb, type Rgba } from '../../images/colour';
import { checkLimit } from '../../limits';
import { prepareImage } from '../images/prepare-image';
import { Materials, type MapSpec, type MaterialSpec, type Wrap } from '../materials';
import { meshOfCorners, type Stream } from '../polygons';
import type { Source } from '../source';
import { cornersOf, groupsOf } from '../triangle-groups';
import { unescaped } from '../xml/xml-stream';
import { threeMfMessages } from './messages';
import { NONE, type Group, type ModelObject, type ModelPart } from './model-part';
import { partName, type Package } from './package';
import { Properties } from './properties';

/** Up to this many flat colours become materials, which the editor can change. More become vertex colours. */
const MAX_COLOURS_AS_MATERIALS = 32;
const WRAPS: Record<string, Wrap> = { mirror: 'mirror', clamp: 'clamp', none: 'clamp' };

const rgbOf = (colour?: Rgba): Rgb | undefined => colour?.slice(0, 3) as Rgb | undefined;

export class Meshes {
  private readonly factory: Materials;
  private readonly materials = new Map<string, Material>();
  private readonly images = new Map<string, Promise<Uint8Array | undefined>>();
  private readonly properties = new Map<Group, Properties>();
  private primitives = 0;

  constructor(
    private readonly source: Source,
    private readonly files: Package,
    private readonly document: Document,
  ) {
    this.factory = new Materials(source, document);
  }

  private async materialOf(spec: MaterialSpec): Promise<Material> {
    const key = JSON.stringify(spec, (name, value: unknown) => (name === 'embedded' ? undefined : value));
    if (!this.materials.has(key)) this.materials.set(key, await this.factory.create(spec));
    return this.materials.get(key)!;
  }

  /** A texture's clear pixels show the layer below, and never the inside of the model. */
  private imageOf(part: string, background?: string): Promise<Uint8Array | undefined> {
    return this.images.getOrInsertComputed(`${part}${background ?? ''}`, async () => {
      if (!background) return this.files.read(part);
      const bytes = await this.imageOf(part);
      const image = bytes && (await prepareImage(this.source, baseName(part), bytes));
      return image ? sharp(image.bytes).flatten({ background }).png().toBuffer() : bytes;
    });
  }

  private async texturedSpec(properties: Properties, entry: number): Promise<MaterialSpec> {
    const { path = '', tilestyleu = '', tilestylev = '' } = properties.texture?.attributes ?? {};
    const reference = unescaped(path);
    const below = rgbOf(properties.colourOf(entry));
    const multiplies = properties.multiplies(properties.textureLayer);
    const background = below && !multiplies ? `#${hexOfLinear(below)}` : undefined;
    const colour: MapSpec = {
      references: [reference, ...(background ? [background] : [])],
      embedded: await this.imageOf(partName(reference), background),
      wrap: [tilestyleu, tilestylev].map((style) => (Object.hasOwn(WRAPS, style) ? WRAPS[style] : 'repeat')) as [
        Wrap,
        Wrap,
      ],
      tint: multiplies ? below : undefined,
    };
    if (properties.losesLayers) this.source.warn(threeMfMessages.layers());
    const name = baseName(reference).replace(/\.\w+$/, '') || 'Material';
    return { ...properties.finishOf(entry), name, colour: below, statesOpacity: true, maps: { colour } };
  }

  private plainSpec(properties: Properties, entry: number): MaterialSpec {
    const colour = properties.colourOf(entry);
    const name = colour ? `#${hexOfLinear(colour)}` : 'Material';
    // Some programs leave alpha at zero.
    return { name, colour: rgbOf(colour), opacity: colour?.[3] || 1, ...properties.finishOf(entry) };
  }

  /** `triangles` are those to keep, and `filament` is the colour of those that have none of their own. */
  async create(
    model: ModelPart,
    object: ModelObject,
    name: string,
    triangles: Uint32Array,
    filament?: string,
  ): Promise<Mesh> {
    const mesh = this.document.createMesh(name);
    const own = object.properties.array;
    const hasOwn = (triangle: number): boolean => (own[triangle * 4 + 1] ?? NONE) !== NONE;
    const add = async (
      spec: MaterialSpec,
      picks: ArrayLike<number>,
      streams?: Record<string, Stream>,
    ): Promise<void> => {
      checkLimit(this.source.path, 'pieces', ++this.primitives);
      const POSITION = { values: object.positions.array, picks };
      mesh.addPrimitive(
        createPrimitive(this.document, meshOfCorners({ POSITION, ...streams }), await this.materialOf(spec)),
      );
    };

    const ids = Int32Array.from(triangles, (triangle) => (hasOwn(triangle) ? own[triangle * 4]! : object.property[0]));
    for (const [id, places] of groupsOf(ids)) {
      const chosen = places.map((place) => triangles[place]!);
      const corners = cornersOf(object.corners.array, chosen);
      const group = model.groups.get(id);
      const properties = group && this.properties.getOrInsertComputed(group, () => new Properties(model, group));
      const entries = Int32Array.from(properties ? corners : [], (_, corner) => {
        const triangle = chosen[Math.floor(corner / 3)]!;
        return hasOwn(triangle) ? own[triangle * 4 + 1 + (corner % 3)]! : object.property[1];
      });
      if (!properties || entries.some((entry) => entry < 0 || entry >= properties.count)) {
        if (id !== NONE) this.source.warn(threeMfMessages.propertyMissing({ part: name || `#${object.id}` }));
        await add({ name: filament ?? 'Material', colour: filament ? linearOfHex(filament) : undefined }, corners);
      } else if (properties.textureLayer >= 0) {
        const TEXCOORD_0 = { values: properties.uvs, picks: entries.map((entry) => properties.uvOf(entry)) };
        await add(await this.texturedSpec(properties, entries[0]!), corners, { TEXCOORD_0 });
      } else if (properties.isMaterials || isFewFlatColours(entries)) {
        for (const [entry, some] of groupsOf(entries.filter((_, corner) => corner % 3 === 0)))
          await add(this.plainSpec(properties, entry), cornersOf(corners, some));
      } else {
        const spec = { name: 'Colours', ...properties.finishOf(entries[0]!), vertexColoured: true };
        await add(spec, corners, { COLOR_0: coloursOf(properties, entries) });
      }
    }
    return mesh;
  }
}

function isFewFlatColours(entries: Int32Array): boolean {
  const seen = new Set<number>();
  return entries.every(
    (entry, corner) => entry === entries[corner - (corner % 3)] && seen.add(entry).size <= MAX_COLOURS_AS_MATERIALS,
  );
}

function coloursOf(properties: Properties, entries: Int32Array): Stream {
  // A group may be shared by many small objects, so only what this one uses is worked out.
  const byCorner = entries.length < properties.count;
  const values = new Float32Array((byCorner ? entries.length : properties.count) * 4).fill(1);
  for (let at = 0; at < values.length / 4; at++)
    values.set(rgbOf(properties.colourOf(byCorner ? entries[at]! : at)) ?? [], at * 4);
  return { values, picks: byCorner ? entries.map((_, corner) => corner) : entries };
}
