// Plinth's tone mapping, under which a lit surface shows its own colour. Khronos PBR Neutral does not: it subtracts
// one fixed veil, which is too much for a rough surface, and it turns white into 240.
import { CustomToneMapping, ShaderChunk, type ToneMapping } from 'three';
import { GLARE, GLARE_FADE, HIGHLIGHT, SHOULDER, VEIL } from '../contracts/studio';

const PLACEHOLDER = 'vec3 CustomToneMapping( vec3 color ) { return color; }';

const CURVE = `
vec3 veil = vec3(0.0);
vec3 CustomToneMapping(vec3 color) {
  color = max(color - veil, 0.0) * toneMappingExposure;
  float peak = max(color.r, max(color.g, color.b));
  float room = 1.0 - float(${SHOULDER});
  if (peak <= 1.0 - room) return color;
  float compressed = 1.0 - room * room / (peak + 2.0 * room - 1.0);
  float kept = 1.0 / (float(${GLARE_FADE}) * max(0.0, peak - float(${GLARE})) + 1.0);
  return compressed * mix(vec3(1.0), color / peak, kept);
}`;

/** Only a material knows how much of its light is reflection. The other tone mappings ignore `veil`. */
const FIND_VEIL = `
#if defined(TONE_MAPPING) && defined(STANDARD)
veil = totalSpecular * (1.0 - smoothstep(float(${VEIL}), float(${HIGHLIGHT}), totalSpecular));
veil *= (1.0 - metalnessFactor) * (1.0 - diffuseColor.rgb);
#endif
`;

/** Adds it to three.js's shaders, which is the only way to give three.js a tone mapping. Call it once. */
export function installNeutralToneMapping(): ToneMapping {
  ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(PLACEHOLDER, CURVE);
  ShaderChunk.tonemapping_fragment = FIND_VEIL + ShaderChunk.tonemapping_fragment;
  return CustomToneMapping;
}
