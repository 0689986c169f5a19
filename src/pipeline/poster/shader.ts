import type { PosterLight } from '../../contracts/outputs';
import { LINEAR_OF_BYTE } from '../images/colour';
import { tangentFrame } from '../images/sampling';
import { ambientLight, keyLight, type Environment } from './light';
import type { SurfacePoint } from './surface-point';
import { TONE_MAPPINGS, veilOf } from './tone-mapping';

const ROUGHNESS_LEVELS = [0, 0.33, 0.67, 1];
/** A pinpoint highlight would fall between the samples. */
const LEAST_ROUGHNESS = 0.1;

const dot = (a: ArrayLike<number>, b: ArrayLike<number>): number => a[0]! * b[0]! + a[1]! * b[1]! + a[2]! * b[2]!;

/** The GGX highlight, from the normal's cosines to the light and to the eye, and the cosine between those two. */
function highlight(roughness: number, toLight: number, toEye: number, between: number): number {
  const alpha = Math.max(roughness, LEAST_ROUGHNESS) * Math.max(roughness, LEAST_ROUGHNESS);
  const lobe = (((toLight + toEye) * (toLight + toEye)) / (2 + 2 * between)) * (alpha * alpha - 1) + 1;
  return (alpha * alpha) / (2 * lobe * lobe * (2 * toLight * toEye * (1 - alpha) + (toLight + toEye) * alpha));
}

function normalise(vector: Float32Array, sign = 1): void {
  const scale = sign / (Math.sqrt(vector[0]! * vector[0]! + vector[1]! * vector[1]! + vector[2]! * vector[2]!) || 1);
  for (let axis = 0; axis < 3; axis++) vector[axis]! *= scale;
}

/** Lights a point as the stage does: diffuse light, one reflection for its roughness, and the key light. */
export function createShader(
  environment: Environment,
  light: PosterLight,
): (point: SurfacePoint, front: boolean, ray: Float32Array, out: Float32Array) => void {
  const levels = ROUGHNESS_LEVELS.map((roughness) => ambientLight(environment, light, roughness));
  const key = keyLight(light);
  const toneMap = TONE_MAPPINGS[light.toneMapping];
  const removesVeil = light.toneMapping === 'neutral';
  const normal = new Float32Array(3);
  const frame = new Float32Array(6);
  const reflected = new Float32Array(3);
  const diffuse = new Float32Array(3);
  let framedPoint: SurfacePoint | undefined = undefined;
  let framedTriangle: number = -1;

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

  function reflect(ray: Float32Array, facing: number, roughness: number, occlusion: number): Float32Array {
    const spread = roughness * roughness * roughness * roughness;
    for (let axis = 0; axis < 3; axis++)
      ray[axis] = (ray[axis]! + 2 * facing * normal[axis]!) * (1 - spread) + normal[axis]! * spread;
    const place = roughness * (levels.length - 1);
    const level = Math.floor(place);
    reflected[0] = reflected[1] = reflected[2] = 0;
    levels[level]!(ray, (level + 1 - place) * occlusion, reflected);
    levels[level + 1]!(ray, (place - level) * occlusion, reflected);
    return reflected;
  }

  function expose(out: Float32Array): void {
    for (let channel = 0; channel < 3; channel++) out[channel]! *= light.exposure;
    toneMap(out);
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
    if (look.unlit) return expose(out);

    const packed = point.sample(maps.metalRough);
    const roughness = Math.min(1, (look.roughness * packed[1]!) / 255);
    const metalness = (look.metalness * packed[2]!) / 255;
    const occlusion = 1 + look.occlusionStrength * (point.sample(maps.occlusion)[0]! / 255 - 1);
    findNormal(point, front);
    normalise(ray);
    const facing = -dot(ray, normal);
    const keyed = Math.max(0, dot(key.towards, normal)) / Math.PI;
    const glint =
      keyed && facing > 0 ? keyed * highlight(roughness, keyed * Math.PI, facing, -dot(ray, key.towards)) : 0;
    diffuse[0] = diffuse[1] = diffuse[2] = 0;
    levels[levels.length - 1]!(normal, occlusion, diffuse);
    // A wholly rough surface reflects the light that it diffuses.
    const seen = roughness === 1 ? diffuse : reflect(ray, facing, roughness, occlusion);
    // Multiplied out, since a power costs as much as all the rest.
    const away = 1 - Math.min(1, Math.max(0, facing));
    const grazing = away * away * away * away * away * (1 - roughness) * (1 - roughness);
    // A rough surface shades its own reflection. A metal gets that light back by bouncing it again.
    const unshaded = 1 - 0.4 * roughness * roughness * (1 - metalness);
    const emissive = point.sample(maps.emissive);
    for (let channel = 0; channel < 3; channel++) {
      const straightOn = 0.04 + (out[channel]! - 0.04) * metalness;
      const fresnel = straightOn + (1 - straightOn) * grazing;
      const direct = key.irradiance[channel]!;
      const reflection = fresnel * unshaded * seen[channel]! + straightOn * direct * glint;
      const veil = removesVeil ? veilOf(reflection) * (1 - metalness) * (1 - out[channel]!) : 0;
      out[channel] =
        out[channel]! * (1 - metalness) * (1 - fresnel) * (diffuse[channel]! + direct * keyed) +
        (reflection - veil) +
        look.emissive[channel]! * LINEAR_OF_BYTE[Math.round(emissive[channel]!)]!;
    }
    expose(out);
  };
}
