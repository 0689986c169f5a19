import {
  DoubleSide,
  MeshDepthMaterial,
  ShaderMaterial,
  Vector2,
  type Material,
  type MeshStandardMaterial,
  type Texture,
} from 'three';
import { TIGHT_BLUR, TIGHT_DARKNESS, TIGHT_REACH } from '../contracts/studio';

const VERTEX = `
  varying vec2 place;
  void main() {
    place = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// Red holds the whole product's wide shadow. Green holds the tight shadow at contact points, and is blurred less.
const BLUR = `
  uniform sampler2D map;
  uniform vec2 stride;
  varying vec2 place;
  float blurred(vec2 by, int channel) {
    float level = log2(max(1.0, length(by) * float(textureSize(map, 0).x)));
    float sum = 0.0;
    for (float tap = -6.0; tap <= 6.0; tap++) sum += exp(-tap * tap / 9.0) * textureLod(map, place + by * tap, level)[channel];
    return sum / 5.31;
  }
  void main() {
    gl_FragColor = vec4(blurred(stride, 0), blurred(stride * ${TIGHT_BLUR}, 1), 0.0, 1.0);
  }`;

const FLOOR = `
  uniform sampler2D map;
  uniform float opacity;
  varying vec2 place;
  void main() {
    vec2 shade = texture2D(map, vec2(place.x, 1.0 - place.y)).rg;
    float darkness = min(1.0, opacity * (shade.r + ${TIGHT_DARKNESS} * shade.g));
    // Most of the square is too faint to change a pixel, and blending it is not free.
    if (darkness < 0.002) discard;
    gl_FragColor = vec4(0.0, 0.0, 0.0, darkness);
  }`;

export const blurMaterial = (): ShaderMaterial =>
  new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: BLUR,
    uniforms: { map: { value: null }, stride: { value: new Vector2() } },
  });

export const floorMaterial = (map: Texture): ShaderMaterial =>
  new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FLOOR,
    uniforms: { map: { value: map }, opacity: { value: 0 } },
    transparent: true,
    depthWrite: false,
  });

export interface CutOut {
  alphaTest: number;
  map: Texture | null;
}

/** A material's alpha cut-out settings, if it has any. */
export function cutOutOf(source: Material): CutOut {
  const { map } = source as MeshStandardMaterial;
  const alphaTest = (map && (source.alphaTest || (source.transparent && 0.3))) || 0;
  return { alphaTest, map: alphaTest ? map : null };
}

/** Draws how near each surface is to the floor or wall. */
export function nearnessMaterial(cutOut: CutOut): MeshDepthMaterial {
  const material = new MeshDepthMaterial({ side: DoubleSide, ...cutOut });
  material.onBeforeCompile = (shader) => {
    const fade = `vec2 near = max(1.0 - gl_FragCoord.z / vec2(1.0, ${TIGHT_REACH}), 0.0); gl_FragColor = vec4(near * near, 0.0, 1.0);`;
    shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, `${fade} }`);
  };
  return material;
}
