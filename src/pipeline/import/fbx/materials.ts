// A material's values and maps: those of its renderer if that is known, and otherwise its Phong fallback.
import { times } from '../../images/colour';
import type { MapSlot, MapSpec, MaterialSpec } from '../material-spec';
import { inputsOf, Properties, type FbxObject, type FbxScene } from './objects';
import { classicShading } from './shading/classic';
import { feedOf, type Feed } from './shading/maps';
import { Parameters, plainName } from './shading/parameters';
import { rendererShading } from './shading/renderers';
import type { Shading } from './shading/shading';

/** For each slot, the inputs that a texture may be connected to, the best first. The fallback's come last. */
const SLOTS: Record<MapSlot, string[]> = {
  colour: ['basecolor', 'base', 'color', 'diffuse', 'diffusecolor'],
  opacity: ['cutout', 'opacity', 'geometryopacity', 'alpha', 'transparentcolor', 'transparencyfactor'],
  emissive: ['emitcolor', 'emissioncolor', 'emissive', 'emission', 'selfillumination', 'selfillum', 'emissivecolor'],
  bump: ['norm', 'normal', 'normalcamera', 'geometrynormal', 'basebump', 'bump'],
  roughness: [
    'roughness',
    'baseroughness',
    'specularroughness',
    'glossiness',
    'reflectionglossiness',
    'reflectglossiness',
    'reflectionroughness',
    'vrayroughness',
    'shininessexponent',
    'shininess',
  ],
  metalness: ['metalness', 'metallic', 'basemetalness'],
  occlusion: ['ao', 'ambientocclusion'],
};

/** Arnold's `base` is a weight, unlike Corona's `baseTexmap`. V-Ray's plain roughness is not that of its reflection. */
const ODD_ROLES = new Map([
  ['base', 'baseweight'],
  ['texmaproughness', 'vrayroughness'],
]);

/** Stingray's own lighting, which every such material lists. */
const NOT_OF_THE_PRODUCT = /^tex(global\w+cube|brdflut)$/;

/** Version 6's texture layers, as the properties that later versions connect to. */
export const LAYER_PROPERTIES: Record<string, string> = {
  LayerElementTexture: 'DiffuseColor',
  LayerElementTransparentTextures: 'TransparentColor',
  LayerElementEmissiveTextures: 'EmissiveColor',
  LayerElementBumpTextures: 'Bump',
  LayerElementNormalMapTextures: 'NormalMap',
  LayerElementShininessTextures: 'ShininessExponent',
};

interface Input extends Feed {
  name: string;
  /** The name without the word for a map: `texmapdiffuse` and `texcolormap` become `diffuse` and `color`. */
  role: string;
  ofFallback: boolean;
}

/** A blend, two-sided or override material holds others. The first is its base or its front. */
function innermost(material: FbxObject): FbxObject {
  const chain = new Set([material]);
  for (const each of chain) for (const inner of inputsOf(each, 'Material').slice(0, 1)) chain.add(inner);
  return [...chain].at(-1)!;
}

function inputsWith(scene: FbxScene, connected: FbxObject['inputs'], extra: Parameters, uvSetNames: string[]): Input[] {
  return connected.flatMap(({ object, property }) => {
    const name = plainName(property);
    if (!object.type.endsWith('Texture') || NOT_OF_THE_PRODUCT.test(name)) return [];
    if (!extra.usesMap(name) || extra.mapAmount(name) === 0) return [];
    const role = ODD_ROLES.get(name) ?? name.replace(/^tex(map)?|(tex)?map$/g, '');
    return { name, role, ofFallback: !property.includes('|'), ...feedOf(scene, object, uvSetNames) };
  });
}

/** The map with what its material does to it. */
function mapIn(slot: MapSlot, input: Input, shading: Shading, own: Properties, extra: Parameters): MapSpec {
  const map = input.map!;
  const { inverted, strength = 1, tint } = (!input.ofFallback && shading.onMaps?.[slot]) || {};
  const amount = extra.mapAmount(input.name);
  const bumpFactor = (input.ofFallback && own.number('BumpFactor')) || 1;
  // Stingray tiles all of its maps at once.
  const scale = extra.numbers('uvscale');
  return {
    ...map,
    ...(scale && { placement: { scale, offset: extra.numbers('uvoffset') ?? [], rotation: 0 } }),
    ...(inverted && input.role !== 'vrayroughness' && { inverted: !map.inverted }),
    tint: input.name === shading.colourInput ? undefined : tint,
    ...(slot === 'bump'
      ? { strength: (map.strength ?? 1) * strength * (amount ?? 1) * bumpFactor }
      : { strength, amount }),
  };
}

/** `connected` are the textures with the property that each feeds. */
export function materialSpec(
  scene: FbxScene,
  material: FbxObject | undefined,
  connected: FbxObject['inputs'],
  uvSetNames: string[],
): MaterialSpec {
  const inner = material && innermost(material);
  const own = inner?.properties ?? new Properties(undefined);
  const extra = new Parameters(own);
  const inputs = inputsWith(scene, inner === material ? connected : inner!.inputs, extra, uvSetNames).toSorted(
    (a, b) => Number(a.ofFallback) - Number(b.ofFallback),
  );
  const mapped = inputs.filter(({ map }) => map);
  const best = (roles: string[], among = mapped): Input | undefined =>
    roles.flatMap((role) => among.filter((input) => input.role === role))[0];
  const classic = classicShading(own, scene.fromBlender, {
    colour: best(SLOTS.colour) !== undefined,
    opacity: best(SLOTS.opacity) !== undefined,
  });
  const shading = rendererShading(extra, (...names) => mapped.some(({ name }) => names.includes(name))) ?? classic;

  const maps: MaterialSpec['maps'] = {};
  const used = new Set<Input>();
  const slots = { ...SLOTS, ...(scene.fromBlender && { metalness: ['reflectionfactor'] }) };
  for (const [slot, roles] of Object.entries(slots) as [MapSlot, string[]][]) {
    const input = (slot === 'colour' && mapped.find(({ name }) => name === shading.colourInput)) || best(roles);
    if (!input) continue;
    used.add(input);
    if (shading.onMaps?.[slot] === null) continue;
    maps[slot] = mapIn(slot, input, shading, own, extra);
    const shiny = input.role.startsWith('shininess') && !scene.fromBlender;
    if (shiny || (shading === classic && input.role.endsWith('glossiness'))) maps[slot].inverted = !input.map!.inverted;
  }
  const computed = maps.colour ? undefined : best(SLOTS.colour, inputs);
  return {
    ...shading,
    name: material?.name || 'Material',
    colour: times(computed?.colour, shading.onMaps?.colour?.tint) ?? shading.colour ?? classic.colour,
    maps,
    simplified: inner !== material || [...used, computed].some((input) => input?.simplified),
    unused: mapped.filter((input) => !used.has(input)).map(({ map }) => map!),
  };
}
