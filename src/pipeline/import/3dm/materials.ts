import type * as Rhino from 'rhino3dm';
import { clamp, mix, times, WHITE } from '../../images/colour';
import type { MapSpec, MaterialSpec, Wrap } from '../material-spec';
import { linear, type RhinoFile } from './library';

type Values = Omit<MaterialSpec, 'name'>;

/** Rhino takes this much reflection for a metal, and this much transparency for glass or a gem. */
const WHOLE = 0.99;
const MAX_SHINE = 255;

/** The library gives the number of the mode, whatever its types say. */
const wrapOf = (mode: unknown): Wrap => (mode === 1 ? 'clamp' : 'repeat');

function mapOf({ file }: RhinoFile, texture: Rhino.Texture | null): MapSpec | undefined {
  if (!texture?.fileName || !texture.enabled) return undefined;
  const base64 = file.getEmbeddedFileAsBase64(texture.fileName) as unknown as string | null;
  // From the matrix, since Rhino's `repeat` and `offset` apply in another order than glTF's.
  const { m00, m01, m03, m10, m11, m13 } = texture.uvwTransform;
  const across = Math.hypot(m00, m10);
  return {
    references: [texture.fileName],
    embedded: base64 ? Buffer.from(base64, 'base64') : undefined,
    placement:
      across > 0
        ? { offset: [m03, m13], scale: [across, (m00 * m11 - m01 * m10) / across], rotation: Math.atan2(m10, m00) }
        : undefined,
    wrap: [wrapOf(texture.wrapU), wrapOf(texture.wrapV)],
  };
}

function physicalValues(physical: Rhino.PhysicallyBasedMaterial): Values {
  const colour = linear(physical.baseColor, 1);
  return {
    colour,
    emissive: linear(physical.emissionColor, 1),
    roughness: physical.roughness,
    metalness: physical.metallic,
    transmission: 1 - physical.opacity,
    ior: physical.opacity < 1 && physical.opacityIOR > 1 ? physical.opacityIOR : undefined,
    clearcoat: physical.clearcoat,
    clearcoatRoughness: physical.clearcoatRoughness,
    sheen: times(mix(WHITE, colour, clamp(physical.sheenTint)), physical.sheen),
  };
}

/**
 * Rhino's Metal, Glass and Gem are stored with a black diffuse colour, and their own as that of the reflection or the
 * transparency. What it calls glossiness is roughness.
 */
function classicValues(material: Rhino.Material): Values {
  const { transparency, reflectivity, reflectionGlossiness } = material;
  const diffuse = linear(material.diffuseColor);
  const emissive = linear(material.emissionColor);
  const roughness = Math.max(0.8 - (0.7 * material.shine) / MAX_SHINE, reflectivity ? reflectionGlossiness : 0);
  if (transparency > 1 - WHOLE) {
    const tint = linear(material.transparentColor);
    const ior = material.indexOfRefraction > 1 ? material.indexOfRefraction : undefined;
    const plainTint = tint.every((value) => value === 1);
    // A material that a script made may have its colour as the diffuse one alone.
    if (diffuse.some(Boolean) && (plainTint || transparency < WHOLE)) {
      const colour = plainTint ? diffuse : mix(diffuse, tint, transparency);
      return { colour, emissive, roughness, ior, transmission: transparency };
    }
    const colour = times(tint, transparency);
    return { colour, emissive, roughness: material.refractionGlossiness, ior, transmission: 1 };
  }
  const reflection = linear(material.reflectionColor);
  const outshines = reflectivity > 0.5 && Math.max(...diffuse) < Math.max(...reflection) / 4;
  // Paint and plastic reflect fully too, but only at a glancing angle.
  const tinted = Math.max(...reflection) - Math.min(...reflection) > 0.1;
  const metal = material.fresnelReflections ? outshines && tinted : outshines || reflectivity > WHOLE;
  return metal
    ? { colour: reflection, emissive, roughness: reflectionGlossiness, metalness: 1 }
    : { colour: diffuse, emissive, roughness };
}

export function materialSpec(open: RhinoFile, material: Rhino.Material, index: number): MaterialSpec {
  const { TextureType: types } = open.rhino;
  const map = (type: Rhino.TextureType): MapSpec | undefined => mapOf(open, material.getTexture(type));
  const physical = material.physicallyBased();
  return {
    ...(physical.supported ? physicalValues(physical) : classicValues(material)),
    name: material.name || `Material ${index + 1}`,
    maps: {
      colour: map(types.Diffuse),
      opacity: map(types.Transparency),
      bump: map(types.Bump),
      roughness: map(types.PBR_Roughness),
      metalness: map(types.PBR_Metallic),
      emissive: map(types.PBR_Emission),
      occlusion: map(types.PBR_AmbientOcclusion),
    },
    unused: [types.PBR_Specular, types.PBR_Sheen, types.PBR_Clearcoat, types.PBR_Displacement].flatMap(
      (type) => map(type) ?? [],
    ),
  };
}
