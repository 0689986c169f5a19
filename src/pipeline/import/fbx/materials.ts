// Phong and Lambert materials, and the PBR materials of 3ds Max and Maya, which are stored as extra properties.
import { toLinear, type Rgb } from '../../images/colour';
import { roughnessOfShininess, type MapSlot, type MapSpec, type MaterialSpec } from '../materials';
import { allOf, inputsOf, Properties, type FbxObject, type FbxScene } from './objects';
import { child, textOf, type FbxRecord } from './tree';

/** For each slot, the properties that a texture may be connected to, the best first. */
const SLOTS: Record<MapSlot, string[]> = {
  colour: ['basecolor', 'color', 'diffusecolor', 'diffuse'],
  opacity: ['cutout', 'opacity', 'geometryopacity', 'alpha', 'transparentcolor', 'transparencyfactor'],
  emissive: ['emitcolor', 'emissioncolor', 'emissive', 'emission', 'emissivecolor'],
  bump: ['norm', 'normal', 'normalcamera', 'bump'],
  roughness: ['roughness', 'specularroughness', 'glossiness', 'shininessexponent', 'shininess'],
  metalness: ['metalness', 'metallic', 'basemetalness'],
  occlusion: ['ao', 'ambientocclusion'],
};

/** Version 6's texture layers, as the properties that later versions connect to. */
export const LAYER_PROPERTIES: Record<string, string> = {
  LayerElementTexture: 'DiffuseColor',
  LayerElementTransparentTextures: 'TransparentColor',
  LayerElementEmissiveTextures: 'EmissiveColor',
  LayerElementBumpTextures: 'Bump',
  LayerElementNormalMapTextures: 'NormalMap',
  LayerElementShininessTextures: 'ShininessExponent',
};

/** `3dsMax|main|base_color_map` and `Maya|TEX_color_map` become `basecolor` and `color`. */
const plainName = (property: string): string =>
  property
    .split('|')
    .at(-1)!
    .toLowerCase()
    .replace(/^tex_|_/g, '')
    .replace(/map$/, '');
const fileNames = (record: FbxRecord): string[] =>
  ['RelativeFilename', 'FileName', 'Filename'].map((name) => textOf(record, name)).filter(Boolean);

function contentOf({ record }: FbxObject): Uint8Array | undefined {
  const chunks = (child(record, 'Content')?.values ?? []).flatMap((value) =>
    value instanceof Uint8Array ? [value] : typeof value === 'string' ? [Buffer.from(value, 'base64')] : [],
  );
  return chunks.some(({ length }) => length) ? Buffer.concat(chunks) : undefined;
}

/** Layered textures and Max's wrappers, such as Normal Bump, have the image further down. */
function imageTexture(start: FbxObject): FbxObject | undefined {
  const queue = new Set([start]);
  for (const texture of queue) {
    if (fileNames(texture.record).length || inputsOf(texture, 'Video').length) return texture;
    for (const { object } of texture.inputs) if (object.type.endsWith('Texture')) queue.add(object);
  }
  return undefined;
}

function mapOf(scene: FbxScene, start: FbxObject, uvSetNames: string[]): MapSpec | undefined {
  const texture = imageTexture(start);
  if (!texture) return undefined;
  const { properties } = texture;
  const videos = inputsOf(texture, 'Video');
  const references = [...new Set([texture, ...videos].flatMap(({ record }) => fileNames(record)))];
  // An image that is used twice is embedded once.
  const twins = allOf(scene, 'Video').filter(({ record }) =>
    fileNames(record).some((name) => references.includes(name)),
  );
  const embedded = [...videos, ...twins].reduce<Uint8Array | undefined>(
    (found, video) => found ?? contentOf(video),
    undefined,
  );
  if (!references.length && !embedded) return undefined;
  const wrapOf = (name: string) => (properties.number(name) === 1 ? 'clamp' : 'repeat');
  return {
    references,
    embedded,
    uvSet: Math.max(0, uvSetNames.indexOf(String(properties.get('UVSet')?.[0]))),
    placement: {
      offset: properties.vector('Translation') ?? [],
      scale: properties.vector('Scaling') ?? [],
      rotation: ((properties.vector('Rotation')?.[2] ?? 0) * Math.PI) / 180,
    },
    wrap: [wrapOf('WrapModeU'), wrapOf('WrapModeV')],
  };
}

const times = (colour: Rgb | undefined, factor = 1): Rgb | undefined =>
  colour?.map((value) => value * factor) as Rgb | undefined;

function classicValues(own: Properties, fromBlender: boolean): Omit<MaterialSpec, 'name'> {
  const colour = (name: string): Rgb | undefined =>
    fromBlender ? own.vector(name) : (own.vector(name)?.map(toLinear) as Rgb | undefined);
  const shininess = own.number('ShininessExponent') ?? own.number('Shininess');
  const clear =
    (own.number('TransparencyFactor') ?? 0) * (fromBlender ? 1 : (own.vector('TransparentColor')?.[1] ?? 0));
  return {
    colour: colour('DiffuseColor') ?? colour('Diffuse'),
    emissive: times(colour('EmissiveColor'), own.number('EmissiveFactor')),
    // Exporters disagree on these, so an opacity of zero is treated as unset.
    opacity: own.number('Opacity') || 1 - clear || 1,
    roughness:
      shininess === undefined
        ? undefined
        : fromBlender
          ? 1 - Math.sqrt(shininess) / 10
          : roughnessOfShininess(shininess),
    metalness: fromBlender ? own.number('ReflectionFactor') : 0,
  };
}

function physicalValues(extra: Properties): Omit<MaterialSpec, 'name'> & { glossy: boolean } {
  const number = (...names: string[]): number | undefined =>
    names.map((name) => extra.number(name)).find((value) => value !== undefined);
  // Max has a switch for reading roughness as glossiness, which is 1 when on and, in one material, 2 when off.
  const glossy = number('roughnessinv', 'useglossiness') === 1;
  const roughness = number('roughness', 'specularroughness', 'glossiness');
  return {
    colour: times(extra.vector('basecolor'), number('baseweight', 'base')),
    emissive: times(
      extra.vector('emitcolor') ?? extra.vector('emissioncolor') ?? extra.vector('emissive'),
      number('emission', 'emissionweight', 'emissiveintensity'),
    ),
    opacity: number('opacity', 'alpha') || 1,
    transmission: number('transparency', 'transmission', 'transmissionweight'),
    roughness: roughness !== undefined && glossy ? 1 - roughness : roughness,
    metalness: number('metalness', 'metallic', 'basemetalness'),
    glossy,
  };
}

/** `inputs` are the textures with the property that each feeds. */
export function materialSpec(
  scene: FbxScene,
  material: FbxObject | undefined,
  inputs: FbxObject['inputs'],
  uvSetNames: string[],
): MaterialSpec {
  const own = material?.properties ?? new Properties(undefined);
  const extra = new Properties(undefined);
  for (const [name, values] of [...(own.template ?? []), ...own])
    if (name.includes('|') && !/map$/i.test(name)) extra.set(plainName(name), values);
  const physical = extra.has('basecolor');

  // A PBR material repeats some maps on its Phong fallback, so its own come first.
  const connected = inputs
    .filter(
      ({ object, property }) => object.type.endsWith('Texture') && extra.number(`${plainName(property)}mapon`) !== 0,
    )
    .toSorted((a, b) => Number(b.property.includes('|')) - Number(a.property.includes('|')))
    .flatMap(({ object, property }) => {
      const map = mapOf(scene, object, uvSetNames);
      return map ? [{ name: plainName(property), map }] : [];
    });
  const slots = { ...SLOTS, ...(scene.fromBlender && { metalness: ['reflectionfactor'] }) };
  const chosen = Object.entries(slots).flatMap(([slot, names]) =>
    names
      .flatMap((name) => connected.filter((input) => input.name === name))
      .slice(0, 1)
      .map((input) => ({ slot, ...input })),
  );
  const values = physical ? physicalValues(extra) : classicValues(own, scene.fromBlender);
  const shininessMap = chosen.some(({ name }) => name.startsWith('shininess'));
  const glossy = shininessMap ? !scene.fromBlender : 'glossy' in values && values.glossy;
  return {
    ...values,
    name: material?.name || 'Material',
    maps: Object.fromEntries(
      chosen.map(({ slot, map }) => [slot, { ...map, inverted: slot === 'roughness' && glossy }]),
    ),
    unused: connected.filter(({ map }) => !chosen.some((used) => used.map === map)).map(({ map }) => map),
  };
}
