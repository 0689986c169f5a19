import { LINEAR_OF_BYTE } from '../images/colour';
import { tangentFrame } from '../images/sampling';
import { studioLight } from './studio-light';
import type { SurfacePoint } from './surface-point';

const ROUGHNESS_LEVELS = [0, 0.33, 0.67, 1];

/** Khronos PBR Neutral, in place. */
function toneMap(light: Float32Array): void {
  const least = Math.min(light[0]!, light[1]!, light[2]!);
  const offset = least < 0.08 ? least - 6.25 * least * least : 0.04;
  const peak = Math.max(light[0]!, light[1]!, light[2]!) - offset;
  const compressed = peak < 0.76 ? peak : 1 - 0.0576 / (peak - 0.52);
  const whitening = 1 - 1 / (0.15 * (peak - compressed) + 1);
  for (let channel = 0; channel < 3; channel++) {
    const value = (light[channel]! - offset) * (peak ? compressed / peak : 0);
    light[channel] = value + (compressed - value) * whitening;
  }
}

function normalise(vector: Float32Array, sign = 1): void {
  const scale = sign / (Math.sqrt(vector[0]! * vector[0]! + vector[1]! * vector[1]! + vector[2]! * vector[2]!) || 1);
  for (let axis = 0; axis < 3; axis++) vector[axis]! *= scale;
}

/** Lights a point in the Plinth studio, as the stage does: diffuse light and one reflection for its roughness. */
export function createShader(
  exposure: number,
): (point: SurfacePoint, front: boolean, ray: Float32Array, out: Float32Array) => void {
  const levels = ROUGHNESS_LEVELS.map(studioLight);
  const [normal, frame] = [new Float32Array(3), new Float32Array(6)];
  let [framedPoint, framedTriangle]: [SurfacePoint | undefined, number] = [undefined, -1];

  function findNormal(point: SurfacePoint, front: boolean): void {
    const { surface, maps, look, triangle } = point;
    for (let axis = 0; axis < 3; axis++) normal[axis] = point.read(surface.attributes.NORMAL!, 3, axis);
    if (maps.normal) {
      if (framedPoint !== point || framedTriangle !== triangle) tangentFrame(surface, maps.normal.uvs, triangle, frame);
      framedPoint = point;
      framedTriangle = triangle;
      const texel = point.sample(maps.normal);
      for (let axis = 0; axis < 3; axis++) {
        const tilt = frame[axis]! * (texel[0]! - 127.5) - frame[3 + axis]! * (texel[1]! - 127.5);
        normal[axis] = normal[axis]! * (texel[2]! - 127.5) + tilt * look.normalScale;
      }
    }
    normalise(normal, front ? 1 : -1);
  }

  return (point, front, ray, out) => {
    const { look, maps } = point;
    const tints = point.surface.attributes.COLOR_0;
    const albedo = point.sample(maps.colour);
    for (let channel = 0; channel < 3; channel++) {
      out[channel] =
        LINEAR_OF_BYTE[Math.round(albedo[channel]!)]! *
          look.colour[channel]! *
          (tints ? point.read(tints, 4, channel) : 1) +
        look.glow[channel]!;
    }
    if (look.unlit) return toneMap(out);

    const packed = point.sample(maps.metalRough);
    const roughness = Math.min(1, (look.roughness * packed[1]!) / 255);
    const metalness = (look.metalness * packed[2]!) / 255;
    const occlusion = 1 + look.occlusionStrength * (point.sample(maps.occlusion)[0]! / 255 - 1);
    findNormal(point, front);
    normalise(ray);
    const facing = -(ray[0]! * normal[0]! + ray[1]! * normal[1]! + ray[2]! * normal[2]!);
    const spread = roughness * roughness * roughness * roughness;
    for (let axis = 0; axis < 3; axis++)
      ray[axis] = (ray[axis]! + 2 * facing * normal[axis]!) * (1 - spread) + normal[axis]! * spread;

    const place = roughness * (levels.length - 1);
    const level = Math.min(levels.length - 2, Math.floor(place));
    const reflected = levels[level]!(ray) * (level + 1 - place) + levels[level + 1]!(ray) * (place - level);
    const diffuse = levels[levels.length - 1]!(normal);
    // Multiplied out, since a power costs as much as all the rest.
    const away = 1 - Math.min(1, Math.max(0, facing));
    const grazing = away * away * away * away * away * (1 - roughness) * (1 - roughness);
    const emissive = point.sample(maps.emissive);
    for (let channel = 0; channel < 3; channel++) {
      const straightOn = 0.04 + (out[channel]! - 0.04) * metalness;
      const fresnel = straightOn + (1 - straightOn) * grazing;
      const lit = out[channel]! * (1 - metalness) * (1 - fresnel) * diffuse + fresnel * reflected;
      out[channel] =
        (lit * occlusion + look.emissive[channel]! * LINEAR_OF_BYTE[Math.round(emissive[channel]!)]!) * exposure;
    }
    toneMap(out);
  };
}
