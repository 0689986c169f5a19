// Describes a material, from UsdPreviewSurface or from the like inputs of a MaterialX or MDL surface.
import type { Rgb } from '../../images/colour';
import type { MapSlot, MaterialSpec } from '../material-spec';
import type { Layers } from './layers';
import { feedOf, idOf } from './network';
import type { Prim } from './prim';
import { readInput, type Input, type Texture } from './textures';

export interface Surface {
  /** Without its maps. */
  spec: MaterialSpec;
  textures: Partial<Record<MapSlot, Texture>>;
  /** The primvars that give the colour and the opacity. */
  colours?: string;
  opacities?: string;
  isApproximate?: boolean;
}

/** UsdPreviewSurface's name first. The others are Standard Surface's, OpenPBR's, glTF's, RealityKit's and OmniPBR's. */
const INPUTS = {
  colour: [
    'diffuseColor',
    'base_color',
    'baseColor',
    'diffuse_texture',
    'diffuse_color_constant',
    'glass_color',
    'color',
  ],
  opacity: ['opacity', 'geometry_opacity', 'alpha', 'opacity_texture', 'opacity_constant'],
  cutoff: ['opacityThreshold', 'opacity_threshold'],
  emissive: ['emissiveColor', 'emission_color', 'emissive'],
  emission: ['emission', 'emission_luminance'],
  bump: ['normal', 'geometry_normal', 'normalmap_texture'],
  roughness: [
    'roughness',
    'specular_roughness',
    'reflectionroughness_texture',
    'reflection_roughness_constant',
    'frosting_roughness',
  ],
  metalness: ['metallic', 'metalness', 'base_metalness', 'metallic_texture', 'metallic_constant'],
  occlusion: ['occlusion', 'ambientOcclusion', 'ao_texture'],
  transmission: ['transmission', 'transmission_weight'],
  ior: ['ior', 'specular_IOR', 'specular_ior', 'glass_ior'],
  clearcoat: ['clearcoat', 'coat', 'coat_weight'],
  clearcoatRoughness: ['clearcoatRoughness', 'coat_roughness', 'clearcoat_roughness'],
  usesSpecular: ['useSpecularWorkflow'],
  specular: ['specularColor'],
  displacement: ['displacement'],
};
const SLOTS: MapSlot[] = ['colour', 'opacity', 'emissive', 'bump', 'roughness', 'metalness', 'occlusion'];
/** No material but a metal reflects this much of the light that meets it head on. */
const METAL_REFLECTANCE = 0.3;

const isPreview = (shader: Prim): boolean => idOf(shader).includes('UsdPreviewSurface');

function shaderOf(material: Prim): Prim | undefined {
  const outputs = material.names('properties').filter((name) => /^outputs:(.+:)?surface$/.test(name));
  const connected = ['outputs:surface', ...outputs].flatMap((name) => feedOf(material, name).shader ?? []);
  return connected.find(isPreview) ?? material.children().find(isPreview) ?? connected[0];
}

function rgbOf({ numbers }: Input): Rgb | undefined {
  return numbers && [numbers[0]!, numbers[1] ?? numbers[0]!, numbers[2] ?? numbers[0]!];
}

export function surfaceOf(layers: Layers, material: Prim): Surface | undefined {
  const shader = shaderOf(material);
  if (!shader) return undefined;
  const has = (name: string): boolean => shader.setting(`inputs:${name}`, 'type') !== undefined;
  const inputs = Object.fromEntries(
    Object.entries(INPUTS).map(([key, names]) => {
      const read = names.filter(has).map((name) => readInput(layers, shader, name));
      return [
        key,
        read.find(({ texture }) => texture) ?? read.find(({ numbers, primvar }) => numbers ?? primvar) ?? {},
      ];
    }),
  ) as Record<keyof typeof INPUTS, Input>;
  const number = (key: keyof typeof INPUTS): number | undefined => inputs[key].numbers?.[0];
  // These surfaces have a colour of emission that counts only with a strength.
  if (has('emission_color') && !number('emission')) inputs.emissive = {};

  const textures: Surface['textures'] = Object.fromEntries(SLOTS.map((slot) => [slot, inputs[slot].texture]));
  const spec: MaterialSpec = {
    name: material.name,
    colour: rgbOf(inputs.colour) ?? (isPreview(shader) && !textures.colour ? [0.18, 0.18, 0.18] : undefined),
    opacity: number('opacity'),
    alphaCutoff: number('cutoff') ?? 0,
    statesOpacity: true,
    emissive: rgbOf(inputs.emissive),
    roughness: number('roughness') ?? 0.5,
    metalness: number('metalness'),
    transmission: idOf(shader) === 'OmniGlass' ? 1 : number('transmission'),
    ior: number('ior'),
    clearcoat: number('clearcoat'),
    clearcoatRoughness: number('clearcoatRoughness') ?? 0.01,
    unlit: idOf(shader).includes('unlit'),
    singleSided: true,
    unused: [inputs.specular, inputs.displacement, inputs.clearcoat, inputs.clearcoatRoughness].flatMap(
      ({ texture }) => texture?.map ?? [],
    ),
  };
  const isBlack = !textures.colour && !inputs.colour.primvar && spec.colour?.every((part) => part < 0.05);
  if (number('usesSpecular')) {
    const specular = rgbOf(inputs.specular);
    const isMetal = isBlack && specular?.some((part) => part > METAL_REFLECTANCE);
    Object.assign(spec, isMetal ? { metalness: 1, colour: specular } : { metalness: 0 });
    textures.metalness = undefined;
  } else if (
    isBlack &&
    spec.metalness === 1 &&
    spec.roughness === 1 &&
    (textures.emissive ?? spec.emissive?.some(Boolean))
  ) {
    // Black, rough metal reflects nothing, which is how USD is made to draw an unlit colour.
    Object.assign(spec, { unlit: true, colour: spec.emissive, emissive: undefined });
    Object.assign(textures, { colour: textures.emissive, emissive: undefined });
  }
  return {
    spec,
    textures,
    colours: inputs.colour.primvar,
    opacities: inputs.opacity.primvar,
    isApproximate: !isPreview(shader),
  };
}
