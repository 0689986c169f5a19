// The materials of renderers and of 3ds Max and Maya themselves. Their colours are linear.
import { clamp, mix, times, WHITE, type Rgb } from '../../../images/colour';
import { metalOfSpecular, reflectanceOf } from '../../../images/specular-to-metal';
import type { Parameters } from './parameters';
import { greyOf, type Shading } from './shading';

/** Whether an input, by its plain name, has a map. */
type HasMap = (...inputs: string[]) => boolean;

/** The values of `alphaMode` in Max's glTF Material. */
const MASK = 2;
const BLEND = 3;

/** Black lacquer reflects less than this, and any metal more. */
const LEAST_METAL = 0.12;

const roughnessOf = (value: number | undefined, glossy: boolean): number | undefined =>
  value !== undefined && glossy ? 1 - value : value;

/** glTF has one colour, for the light that a surface scatters and the light that it lets through. */
function withGlass(shading: Shading, transmission = 0, tint = WHITE): Shading {
  if (transmission <= 0) return shading;
  return { ...shading, transmission, colour: mix(shading.colour ?? tint, tint, clamp(transmission)) };
}

/** glTF's clear coat has no colour, so what lies under it takes that. */
function withCoat(shading: Shading, clearcoat = 0, colour = WHITE, clearcoatRoughness = 0): Shading {
  if (clearcoat <= 0) return shading;
  const filter = mix(WHITE, colour, clamp(clearcoat));
  const onMaps = { ...shading.onMaps, colour: { tint: times(filter, shading.onMaps?.colour?.tint) } };
  return { ...shading, clearcoat, clearcoatRoughness, colour: times(shading.colour, filter), onMaps };
}

/** Before metalness, a metal was a dark surface with a strong, coloured reflection. `specular` is that, seen head on. */
function withMirror(shading: Shading, specular: Rgb | undefined, colourInput?: string): Shading {
  if (!specular || Math.max(...specular) < LEAST_METAL || shading.metalness || shading.transmission) return shading;
  const colour: Rgb = [...(shading.colour ?? [0, 0, 0])];
  const metalness = metalOfSpecular(colour, specular);
  return metalness > 0.5 ? { ...shading, colour, metalness, colourInput } : shading;
}

/** Max's Physical, PBR and OpenPBR materials, Arnold's and Maya's Standard Surface, and Stingray. */
function standard(extra: Parameters, hasMap: HasMap): Shading {
  // The switch is 1 when on and, in one material, 2 when off.
  const glossy = (extra.number('roughnessinv', 'useglossiness') ?? Number(extra.has('glossiness'))) === 1;
  // A map on a weight replaces its number.
  const weight = hasMap('base', 'baseweightmap') ? 1 : (extra.number('baseweight', 'base') ?? 1);
  const glow = hasMap('emission', 'emissionmap', 'emissionweightmap')
    ? 1
    : (extra.number('emissionweight', 'emission', 'emissiveintensity') ?? 1);
  const surface: Shading = {
    colour: times(extra.colour('basecolor'), weight),
    emissive: times(extra.colour('emitcolor', 'emissioncolor', 'emissive'), glow),
    opacity: greyOf(extra.colour('opacity', 'geometryopacity', 'alpha')) || 1,
    roughness: roughnessOf(extra.number('roughness', 'specularroughness', 'glossiness'), glossy),
    metalness: extra.number('metalness', 'metallic', 'basemetalness'),
    ior: extra.number('transior', 'specularior'),
    sheen: times(extra.colour('sheencolor', 'fuzzcolor'), extra.number('sheen', 'sheenweight', 'fuzzweight') ?? 0),
    sheenRoughness: extra.number('sheenroughness', 'fuzzroughness'),
    onMaps: {
      colour: { tint: times(WHITE, weight) },
      emissive: glow > 0 ? { tint: times(WHITE, glow) } : null,
      roughness: { inverted: glossy },
      bump: { strength: extra.number('bumpmapamt'), inverted: extra.number('normalflipgreen') === 1 },
    },
  };
  const transmission = extra.number('transparency', 'transmission', 'transmissionweight');
  const glass = withGlass(surface, transmission, extra.colour('transcolor', 'transmissioncolor'));
  // Only the specular-glossiness material has no metalness.
  const plain = extra.has('glossiness') && !hasMap('basecolormap', 'specularmap');
  return withCoat(
    withMirror(glass, plain ? extra.colour('specular') : undefined),
    extra.number('coating', 'coat', 'coatweight'),
    extra.colour('coatcolor'),
    roughnessOf(extra.number('coatroughness'), extra.number('coatroughnessinv') === 1),
  );
}

/** Max's glTF Material. Each extension keeps its values, such as a transmission of 1, while it is switched off. */
function gltf(extra: Parameters): Shading {
  const on = (name: string): Parameters | undefined => (extra.isOn(`enable${name}`, `use${name}`) ? extra : undefined);
  const mode = extra.number('alphamode');
  const solid = mode !== undefined && mode !== MASK && mode !== BLEND;
  return {
    colour: extra.colour('basecolor'),
    opacity: (mode === BLEND && extra.numbers('basecolor')?.[3]) || 1,
    alphaCutoff: mode === MASK ? extra.number('alphacutoff') : undefined,
    statesOpacity: solid,
    emissive: extra.colour('emissioncolor'),
    roughness: extra.number('roughness'),
    metalness: extra.number('metalness'),
    unlit: extra.number('unlit') === 1,
    transmission: on('transmission')?.number('transmission'),
    ior: on('indexofrefraction')?.number('indexofrefraction'),
    clearcoat: on('clearcoat')?.number('clearcoat'),
    clearcoatRoughness: extra.number('clearcoatroughness'),
    sheen: on('sheen')?.colour('sheencolor'),
    sheenRoughness: extra.number('sheenroughness'),
    onMaps: {
      bump: { strength: extra.number('normal') },
      occlusion: { strength: extra.number('ambientocclusion') },
      ...(solid && { opacity: null }),
    },
  };
}

/** V-Ray's material, and Corona's older one: a diffuse colour, with reflection and refraction as colours too. */
function layered(extra: Parameters, hasMap: HasMap): Shading {
  const weighted = (weights: string[], ...names: string[]): Rgb | undefined =>
    times(extra.colour(...names) ?? (extra.has(weights[0]!) ? WHITE : undefined), extra.number(...weights));
  const glossy = extra.number('brdfuseroughness', 'useroughness') !== 1;
  const reflection = weighted(['levelreflect', 'reflectionweight'], 'reflection', 'colorreflect', 'reflectioncolor');
  const refraction = weighted(['levelrefract'], 'refraction', 'colorrefract', 'refractioncolor') ?? [0, 0, 0];
  const clear = Math.max(...refraction);
  const reflectionMap = ['texmapreflection', 'texmapreflect'].find((input) => hasMap(input));
  const matt = reflection && !reflection.some(Boolean) && !reflectionMap && !clear;
  const ior = extra.number('refractionior', 'ior');
  const level = extra.number('leveldiffuse', 'diffusecoloramount') ?? 1;
  const glow = extra.number('selfilluminationmultiplier', 'levelselfillum') ?? 1;
  const surface: Shading = {
    colour: times(extra.colour('diffuse', 'colordiffuse', 'diffusecolor', 'color'), level),
    emissive: times(extra.colour('selfillumination', 'colorselfillum', 'illumcolor'), glow),
    opacity: greyOf(weighted(['levelopacity'], 'coloropacity', 'opacitymap')) || 1,
    roughness: matt ? 1 : roughnessOf(extra.number('reflectionglossiness', 'reflectglossiness'), glossy),
    metalness: extra.number('reflectionmetalness', 'metalness'),
    ior: clear ? ior : undefined,
    sheen: extra.colour('sheencolor'),
    sheenRoughness: roughnessOf(extra.number('sheenglossiness'), glossy),
    onMaps: {
      colour: { tint: times(WHITE, level) },
      emissive: glow > 0 ? { tint: times(WHITE, glow) } : null,
      roughness: { inverted: glossy },
      bump: { strength: extra.number('bumpmult') },
    },
  };
  const tint = times(times(refraction, 1 / (clear || 1)), extra.colour('refractionfogcolor', 'fogcolor'));
  const locked = extra.number('reflectionlockior', 'lockfresneliortorefractionior') === 1;
  const fresnel = reflectanceOf((locked ? ior : extra.number('reflectionior', 'fresnelior')) ?? 1.6);
  const specular = times(reflection, extra.isOn('reflectionfresnel', 'usefresnel') ? fresnel : 1);
  const painted = level > 0 && hasMap('texmapdiffuse', 'color', 'diffusecolor');
  return withCoat(
    withMirror(withGlass(surface, clear, tint), painted ? undefined : specular, reflectionMap),
    extra.number('coatamount'),
    extra.colour('coatcolor'),
    roughnessOf(extra.number('coatglossiness'), glossy),
  );
}

function coronaPhysical(extra: Parameters): Shading {
  const glossy = extra.number('roughnessmode') === 1;
  const level = extra.number('baselevel') ?? 1;
  const glow = extra.number('selfillumlevel') ?? 1;
  const metalness = extra.number('metalnessmode');
  const surface: Shading = {
    colour: times(extra.colour('basecolor'), level),
    emissive: times(extra.colour('selfillumcolor'), glow),
    opacity: greyOf(times(extra.colour('opacitycolor') ?? WHITE, extra.number('opacitylevel'))) || 1,
    roughness: roughnessOf(extra.number('baseroughness'), glossy),
    metalness,
    sheen: times(extra.colour('sheencolor'), extra.number('sheenamount') ?? 0),
    sheenRoughness: roughnessOf(extra.number('sheenroughness'), glossy),
    onMaps: {
      colour: { tint: times(WHITE, level) },
      emissive: glow > 0 ? { tint: times(WHITE, glow) } : null,
      roughness: { inverted: glossy },
    },
  };
  const absorbs = extra.number('attenuationdistance') ? 'volumetricabsorptioncolor' : '';
  const tint = extra.colour(extra.number('usethinmode') ? 'thinabsorptioncolor' : absorbs);
  return withCoat(
    withGlass(surface, metalness ? 0 : extra.number('refractionamount'), tint),
    extra.number('clearcoatamount'),
    extra.colour('clearcoatabsorptioncolor'),
    roughnessOf(extra.number('clearcoatroughness'), glossy),
  );
}

/** Undefined if the material is of no kind that is known here. Its Phong fallback then stands for it. */
export function rendererShading(extra: Parameters, hasMap: HasMap): Shading | undefined {
  if (extra.has('baselevel', 'baseroughness', 'metalnessmode') || hasMap('basetexmap')) return coronaPhysical(extra);
  if (extra.has('enabletransmission', 'usetransmission', 'enableclearcoat', 'enablesheen', 'alphamode', 'unlit'))
    return gltf(extra);
  if (extra.has('basecolor')) return standard(extra, hasMap);
  if (extra.has('diffuse', 'colordiffuse', 'reflectionglossiness', 'reflectglossiness')) return layered(extra, hasMap);
  return undefined;
}
